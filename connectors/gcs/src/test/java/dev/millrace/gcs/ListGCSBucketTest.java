package dev.millrace.gcs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.millrace.api.FlowFile;
import dev.millrace.gcs.standin.Bucket.Stored;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ListGCSBucketTest extends WithStandIn {
    private static List<String> names(List<FlowFile> files) {
        return files.stream().map(FlowFile::toString).toList();
    }

    @Test
    void describesEachObjectUnderThePrefix() throws IOException {
        Stored stored = logs.put("web/a.log", "abc", "contentType", "text/plain", "cacheControl", "no-cache");
        stored.resource().add("owner", JsonParser.parseString("{entity: 'user-ops@example.com'}"));
        stored.resource()
                .add(
                        "acl",
                        JsonParser.parseString(
                                "[{entity: 'domain-example.com', role: READER}, {entity: 'project-viewers-7', role: READER}]"));
        logs.put("db/b.log", "other");

        FlowFile listed =
                step(ListGCSBucket.class).with("gcs-prefix", "web/").run().only("success");

        assertThat(listed.attributes())
                .containsAllEntriesOf(Map.of(
                        "filename", "web/a.log",
                        "gcs.bucket", "logs",
                        "gcs.size", "3",
                        "gcs.crc32c", "Nks/tw==",
                        "gcs.cache.control", "no-cache",
                        "gcs.owner", "ops@example.com",
                        "gcs.owner.type", "user",
                        "gcs.acl.reader", "example.com,7",
                        "gcs.update.time",
                                "" + Instant.parse(stored.field("updated")).toEpochMilli(),
                        "mime.type", "text/plain"));
    }

    @Test
    void followsPages() throws IOException {
        for (int i = 0; i < 1_001; i++) logs.put("log-" + i, "");
        assertThat(new TreeSet<>(
                        names(step(ListGCSBucket.class).polledOnce().run().at("success"))))
                .isEqualTo(logs.names());
    }

    @Test
    void listsWhatIsNewOrReplacedOnceEvenAfterARestart() throws IOException {
        logs.put("a", "1");
        logs.put("b", "1");
        try (TestFlow flow =
                flow("outputs: [out]\nsteps: {List: {ListGCSBucket: {GCS, Bucket: logs}, routes: {success: out}}}")) {
            flow.start().finish().stop();
            logs.put("late", "1").resource().addProperty("updated", "2020-01-01T00:00:00Z");
            logs.put("a", "2");
            assertThat(names(flow.start().finish().at("out"))).containsExactly("a", "b", "late", "a");
        }
    }

    @Test
    void listsOlderGenerationsIfAsked() throws IOException {
        var generations = List.of(
                logs.put("a", "1").field("generation"), logs.put("a", "2").field("generation"));
        assertThat(step(ListGCSBucket.class)
                        .with("Use Generations", "true")
                        .run()
                        .at("success"))
                .map(file -> file.attribute("gcs.generation"))
                .isEqualTo(generations);
    }

    @Test
    void writesRecords() throws IOException {
        logs.put("a", "abc", "contentDisposition", "inline");
        assertThat(step(ListGCSBucket.class)
                        .withService("Record Writer", JsonRecordSetWriter.class)
                        .run()
                        .texts("success"))
                .singleElement()
                .asString()
                .startsWith(
                        "[{\"bucket\":\"logs\",\"name\":\"a\",\"size\":3,\"cacheControl\":null,\"componentCount\":null,\"contentDisposition\":\"inline\",");
    }

    @Test
    void namesAMissingBucket() {
        assertThat(step(ListGCSBucket.class)
                        .with("Bucket", "lgos")
                        .polledOnce()
                        .run()
                        .bulletins())
                .anySatisfy(
                        text -> assertThat(text)
                                .contains(
                                        "Cannot list gs://lgos/: Cloud Storage answered 404, The specified bucket does not exist. Check the bucket's name."));
    }

    @Test
    void refusesAnAddressAsBucket() {
        step(ListGCSBucket.class).with("Bucket", "gs://logs").isRefused("\"gs://logs\" cannot be a bucket's name");
    }
}
