package dev.millrace.http;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.http.client.InvokeHTTP;
import dev.millrace.http.client.StandardProxyConfigurationService;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvokeHTTPTest {
    @AutoClose
    final Site site = new Site();

    @AutoClose
    final Site other = new Site();

    private ProcessorAssert invoke(String method, String path) {
        return assertThatProcessor(InvokeHTTP.class).with("HTTP Method", method).with("HTTP URL", site.url(path));
    }

    @Test
    void theResponseIsAChildOfTheRequestWithItsHeaders() {
        site.on("/", 201, "Grüße", "Content-Type", "text/plain; charset=utf-8", "X-tag", "a", "X-tag", "b");
        Outcome outcome = invoke("post", "/orders?id=${id}")
                .with("X-Id", "${id}")
                .given(textFile("日本", "id", "7", "mime.type", "text/csv", "filename", "in.csv"))
                .run();

        assertThat(site.last().method()).isEqualTo("POST");
        assertThat(site.last().text()).isEqualTo("日本");
        assertThat(site.last().headers())
                .containsEntry("X-id", List.of("7"))
                .containsEntry("Content-type", List.of("text/csv"))
                .containsEntry("User-agent", List.of("Millrace"))
                .containsKey("Date");
        assertThat(outcome.texts("Original")).containsExactly("日本");
        assertThat(outcome.texts("Response")).containsExactly("Grüße");
        assertThat(outcome.only("Response").attributes())
                .containsAllEntriesOf(Map.of(
                        "invokehttp.status.code",
                        "201",
                        "invokehttp.status.message",
                        "Created",
                        "invokehttp.request.url",
                        site.url("/orders?id=7"),
                        "invokehttp.response.url",
                        site.url("/orders?id=7"),
                        "invokehttp.tx.id",
                        outcome.only("Original").attribute("invokehttp.tx.id"),
                        "mime.type",
                        "text/plain; charset=utf-8",
                        "X-tag",
                        "a, b",
                        "filename",
                        "in.csv"));
        assertThat(outcome.only("Original").attributes())
                .containsEntry("mime.type", "text/csv")
                .doesNotContainKey("X-tag");
    }

    @ParameterizedTest
    @CsvSource({"500, Retry", "404, No Retry", "429, No Retry", "302, No Retry"})
    void anyOtherStatusRoutesTheRequestWithTheStartOfTheBody(int status, String route) {
        site.on("/", status, "abü and more");
        Outcome outcome = invoke("GET", "/")
                .with("Response Body Attribute Size", "3")
                .given(textFile("in"))
                .run();
        assertThat(outcome.only(route).attribute("invokehttp.response.body")).isEqualTo("ab");
        assertThat(outcome.at("Response")).isEmpty();
    }

    @Test
    void takesNifiOnesKeys() {
        site.on("/", 400, "no");
        Outcome outcome = assertThatProcessor(InvokeHTTP.class)
                .with("Remote URL", site.url("/"))
                .with("HTTP Method", "PUT")
                .with("Content-Type", "application/json")
                .with("Always Output Response", "true")
                .with("Put Response Body In Attribute", "said")
                .with("Basic Authentication Username", "ann")
                .with("Basic Authentication Password", "pw")
                .with("Attributes to Send", "X-.*|path")
                .with("Add Response Headers to Request", "true")
                .with("Proxy Type", "http")
                .with("Useragent", "etl")
                .given(textFile("", "X-A", " 1 "))
                .run();
        assertThat(site.last().headers())
                .containsEntry("Authorization", List.of("Basic YW5uOnB3"))
                .containsEntry("X-a", List.of("1"))
                .containsEntry("Content-type", List.of("application/json"))
                .containsEntry("User-agent", List.of("etl"))
                .doesNotContainKey("Path");
        assertThat(outcome.only("No Retry").attributes())
                .containsEntry("said", "no")
                .containsEntry("Content-length", "2");
        assertThat(outcome.texts("Response")).containsExactly("no");
    }

    @Test
    void asASourceItCallsOnItsOwn() {
        site.on("/", 200, "a,b");
        Outcome outcome = invoke("GET", "/files/prices.csv/?v=1")
                .with("Response FlowFile Naming Strategy", "URL_PATH")
                .polledOnce()
                .run();
        assertThat(outcome.texts("Response")).containsExactly("a,b");
        assertThat(outcome.only("Response").attribute("filename")).isEqualTo("prices.csv");
        assertThat(outcome.at("Original")).isEmpty();
        assertThat(invoke("GET", "/")
                        .with("Response Body Attribute Name", "body")
                        .polledOnce()
                        .run()
                        .only("Original")
                        .attribute("body"))
                .isEqualTo("a,b");
    }

    @Test
    void asASourceItSaysWhyNothingCame() {
        site.on("/", 404, "");
        assertThat(invoke("GET", "/x?key=hush").polledOnce().run().bulletins())
                .singleElement()
                .asString()
                .endsWith(site.url("/x") + " answered with the status 404.");
        assertThat(invoke("POST", "/").polledOnce().run().bulletins().toString())
                .contains("POST sends a FlowFile, and no connection brings one.");
    }

    @Test
    void sendsACompressedForm() throws IOException {
        site.on("/", 204, "");
        invoke("POST", "/")
                .with("Request Multipart Form-Data Name", "file")
                .with("post:form:note", "${note}")
                .with("Request Content-Encoding", "GZIP")
                .given(textFile("body", "note", "é", "filename", "a\"\r\nb"))
                .run()
                .only("Response");
        String form = new String(
                new GZIPInputStream(new ByteArrayInputStream(site.last().body())).readAllBytes(), UTF_8);
        assertThat(form)
                .contains(
                        "name=\"note\"",
                        "\r\n\r\né\r\n",
                        "name=\"file\"; filename=\"a%22%0D%0Ab\"",
                        "\r\n\r\nbody\r\n");
        assertThat(site.last().header("Content-Encoding")).isEqualTo("gzip");
    }

    @Test
    void streamsWhatIsLargerThanMemory() {
        String large = "0123456789".repeat(400_000);
        site.on("/", 200, large);
        Outcome outcome = invoke("POST", "/")
                .with("Request Chunked Transfer-Encoding Enabled", "true")
                .withMemoryBudget(1 << 20)
                .given(textFile(large))
                .run();
        assertThat(site.last().header("Transfer-Encoding")).isEqualTo("chunked");
        assertThat(site.last().text().equals(large) && outcome.texts("Response").equals(List.of(large)))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hush\r\nX-Admin: yes", "hush\0!", "hushé"})
    void anAttributeCannotSplitAHeader(String value) {
        site.on("/", 200, "");
        Outcome outcome = invoke("GET", "/")
                .with("X-Key", "${key}")
                .given(textFile("", "key", value))
                .run();
        assertThat(outcome.only("Failure").attribute("failure.reason"))
                .startsWith("The value for the header \"X-Key\" has a")
                .contains("at position 5")
                .doesNotContain("hush");
        assertThat(outcome.only("Failure").attribute("invokehttp.java.exception.class"))
                .isEqualTo("java.lang.IllegalArgumentException");
        assertThat(site.seen).isEmpty();
    }

    @Test
    void credentialsFollowARedirectOnlyOnTheSameServer() {
        site.on("/first", 302, "", "Location", "/second").on("/second", 307, "", "Location", other.url("/third"));
        other.on("/", 200, "there");
        Outcome outcome = invoke("GET", "/first")
                .with("Request Username", "ann")
                .with("Request Password", "pw")
                .with("X-Api-Key", "k")
                .with("Cookie", "s=1")
                .with("Accept", "text/csv")
                .given(textFile(""))
                .run();
        assertThat(site.last().headers()).containsKeys("Authorization", "X-api-key", "Cookie");
        assertThat(other.last().headers())
                .doesNotContainKeys("Authorization", "X-api-key", "Cookie")
                .containsKey("Accept");
        assertThat(outcome.only("Response").attribute("invokehttp.response.url"))
                .isEqualTo(other.url("/third"));
    }

    @Test
    void answersADigestChallengeOnlyFromItsOwnServer() {
        String[] challenge = {"WWW-Authenticate", "Digest realm=\"r\", nonce=\"n\", qop=\"auth\""};
        site.on(
                        "/own",
                        exchange -> Site.answer(
                                exchange, site.last().header("Authorization") == null ? 401 : 200, "", challenge))
                .on("/away", 302, "", "Location", other.url("/"));
        other.on("/", 401, "", challenge);
        Outcome outcome = invoke("GET", "/${to}")
                .with("Request Username", "ann")
                .with("Request Password", "pw")
                .with("Request Digest Authentication Enabled", "true")
                .given(textFile("own", "to", "own"), textFile("away", "to", "away"))
                .run();
        assertThat(site.seen.get(1).header("Authorization")).startsWith("Digest username=\"ann\"");
        assertThat(outcome.texts("Original")).containsExactly("own");
        assertThat(outcome.texts("No Retry")).containsExactly("away");
        assertThat(other.seen).isNotEmpty().allMatch(seen -> seen.header("Authorization") == null);
    }

    @Test
    void aResponseThatBreaksOffIsAFailureThatShowsNoSecret() {
        site.on("/", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write(new byte[10]);
            exchange.getResponseBody().flush();
        });
        Outcome outcome = assertThatProcessor(InvokeHTTP.class)
                .with("HTTP URL", "http://ann:hush@127.0.0.1:" + site.port() + "/a")
                .given(textFile("in"))
                .run();
        assertThat(outcome.at("Response")).isEmpty();
        assertThat(outcome.only("Failure").attribute("failure.reason"))
                .startsWith("GET " + site.url("/a") + " failed. ");
        assertThat(outcome.only("Failure").attribute("invokehttp.status.code")).isEqualTo("200");
        assertThat(outcome.only("Failure").attributes().toString() + outcome.bulletins())
                .doesNotContain("hush");
    }

    @Test
    void aContentTypeThatIsNoneIsLeftOut() {
        site.on("/", 200, "");
        invoke("POST", "/").given(textFile("", "mime.type", "not a type")).run().only("Original");
        assertThat(site.last().headers()).doesNotContainKey("Content-type");
    }

    @Test
    void aUrlThatComesToNothingIsAFailure() {
        Outcome outcome = assertThatProcessor(InvokeHTTP.class)
                .with("HTTP URL", "${url}")
                .given(textFile(""))
                .run();
        assertThat(outcome.only("Failure").attribute("failure.reason")).startsWith("The URL is empty.");
    }

    @Test
    void keepsCookiesAndCachedResponses() {
        site.on("/", exchange -> {
            if (site.last().header("If-None-Match") == null)
                Site.answer(exchange, 200, "once", "ETag", "\"1\"", "Set-Cookie", "s=1");
            else Site.answer(exchange, 304, "");
        });
        Outcome outcome = invoke("GET", "/")
                .with("Response Cache Enabled", "true")
                .with("Response Cookie Strategy", "ACCEPT_ALL")
                .given(textFile(""), textFile(""))
                .run();
        assertThat(outcome.texts("Response")).containsExactly("once", "once");
        assertThat(site.last().headers())
                .containsEntry("Cookie", List.of("s=1"))
                .containsKey("If-none-match");
    }

    @Test
    void goesThroughAProxyNamedEitherWay() {
        other.on("/", 200, "proxied");
        invoke("GET", "/a")
                .withService(
                        "Proxy Configuration Service",
                        StandardProxyConfigurationService.class,
                        "proxy-type",
                        "HTTP",
                        "proxy-server-host",
                        "127.0.0.1",
                        "proxy-server-port",
                        "" + other.port(),
                        "proxy-user-name",
                        "ann",
                        "proxy-user-password",
                        "pw")
                .given(textFile(""))
                .run();
        assertThat(other.last().header("Proxy-Authorization")).isEqualTo("Basic YW5uOnB3");
        invoke("GET", "/b")
                .with("Proxy Host", "127.0.0.1")
                .with("Proxy Port", "" + other.port())
                .given(textFile(""))
                .run();
        assertThat(other.seen)
                .extracting(seen -> seen.uri().toString())
                .containsExactly(site.url("/a"), site.url("/b"));
    }

    @Test
    void refusesWhatCannotWork() {
        invoke("GET", "/").with("HTTP URL", "ftp://127.0.0.1/").isRefused("HTTP URL", "it is not a URL");
        invoke("GET", "/").with("Read Time Out", "1 sec").isRefused("cannot be the name of a header");
        invoke("GET", "/").with("Trusted Hostname", "x").isRefused("Host names are always verified");
        invoke("POST", "/").with("post:form:a", "1").isRefused("needs a name for the content's part");
    }
}
