package dev.millrace.http;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.http.client.RestLookupService;
import dev.millrace.processors.record.LookupRecord;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RestLookupServiceTest {
    @AutoClose
    final Site site = new Site();

    private ProcessorAssert lookUp(String path, String records, String... service) {
        String[] common = {"URL", site.url(path), "Record Reader", "Record Reader"};
        return assertThatProcessor(LookupRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .withService(
                        "Lookup Service",
                        RestLookupService.class,
                        Stream.of(common, service).flatMap(Stream::of).toArray(String[]::new))
                .with("Result RecordPath", "/found")
                .with("name", "/name")
                .given(textFile(records, "shop", "north"));
    }

    @Test
    void eachKeyIsAskedForOnceAndStaysOneValue() {
        site.on("/", 200, "{\"city\":{\"name\":\"Köln\"}}");
        Outcome outcome = lookUp(
                        "/${shop}/${name}?n=${n}",
                        "[{\"name\":\"AC/DC é\",\"n\":\"1&admin=1\"},{\"name\":\"AC/DC é\",\"n\":\"1&admin=1\"}]",
                        "Record Path",
                        "/city",
                        "X-Shop",
                        "${shop}")
                .with("n", "/n")
                .run();
        assertThat(site.seen)
                .singleElement()
                .extracting(seen -> seen.uri().toString())
                .isEqualTo("/north/AC%2FDC%20%C3%A9?n=1%26admin%3D1");
        assertThat(site.last().header("X-Shop")).isEqualTo("north");
        assertThat(outcome.texts("success").getFirst())
                .endsWith("},{\"name\":\"AC/DC é\",\"n\":\"1&admin=1\",\"found\":{\"name\":\"Köln\"}}]");
    }

    @Test
    void aKeyThatTheAuthorEncodesIsNotEncodedAgain() {
        site.on("/", 204, "");
        Outcome outcome = lookUp("/?q=${name:urlEncode()}", "{\"name\":\"a&b\"}")
                .with("Routing Strategy", "route-to-matched-unmatched")
                .run();
        assertThat(site.last().uri()).hasToString("/?q=a%26b");
        assertThat(outcome.at("unmatched")).hasSize(1);
    }

    @Test
    void keysCanMakeItAPost() {
        site.on("/", 200, "{\"ok\":true}");
        Outcome outcome = lookUp(
                        "/",
                        "{\"name\":\"é\"}",
                        "Basic Authentication Username",
                        "ann",
                        "Basic Authentication Password",
                        "pw",
                        "Record Path",
                        "/ok")
                .with("request.method", "toString('post', 'UTF-8')")
                .with("mime.type", "toString('text/plain', 'UTF-8')")
                .with("request.body", "/name")
                .run();
        assertThat(List.of(site.last().method(), site.last().text(), site.last().header("Authorization")))
                .containsExactly("POST", "é", "Basic YW5uOnB3");
        assertThat(outcome.texts("success")).containsExactly("[{\"name\":\"é\",\"found\":{\"ok\":true}}]");
    }

    @Test
    void aBadAnswerOrKeyFailsTheFlowFile() {
        site.on("/", 404, "<html>");
        assertThat(lookUp("/a?key=hush", "{\"name\":\"x\"}", "Response Handling Strategy", "EVALUATED")
                        .run()
                        .only("failure")
                        .attribute("failure.reason"))
                .contains(site.url("/a") + " answered with the status 404.")
                .doesNotContain("hush");
        assertThat(lookUp("/a", "{\"name\":\"x\"}").run().only("failure").attribute("failure.reason"))
                .contains("status 404.", "JSON");
        assertThat(lookUp("/a/${name}/b", "{\"name\":\"..\"}")
                        .run()
                        .only("failure")
                        .attribute("failure.reason"))
                .contains("cannot be part of a URL");
    }

    @Test
    void theDataWaitsWhileTheServerGivesNoAnswer() {
        site.on("/", exchange -> {});
        Outcome outcome = lookUp("/a", "{\"name\":\"x\"}").run();
        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.stuck().toString()).contains("GET " + site.url("/a") + " failed.");
    }
}
