package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.server.Answer;
import dev.millrace.server.Client;
import dev.millrace.server.Events;
import dev.millrace.server.TestServer;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.TokenEndpoints;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The plumbing, with routes that exist to try it. */
class WebServerTest {
    sealed interface Shape {
        record Dot() implements Shape {}

        record Line(int length) implements Shape {}
    }

    record Drawing(
            String name,
            @Nullable Role role,
            List<Shape> shapes,
            @Nullable Map<String, @Nullable String> notes) {}

    private static final List<String> errors = new CopyOnWriteArrayList<>();
    private static final Semaphore closedFeeds = new Semaphore(0);

    @TempDir
    static Path folder;

    private static Access access;
    private static WebServer server;
    private static Client client;

    @BeforeAll
    static void start() throws IOException {
        var port = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        var site = new Site(URI.create("http://127.0.0.1:" + port.socket().getLocalPort()), null);
        access = new Access(folder, site, Clock.systemUTC(), 1);
        var endpoints = new ArrayList<>(access.endpoints());
        endpoints.add(WebServerTest::declare);
        server = new WebServer(port, null, site, Routes.of(endpoints), access, errors::add);
        client = new Client(HttpClient.newHttpClient(), site.local(), Map.of(), errors)
                .withToken(access.terminalToken());
    }

    private static void declare(Routes routes) {
        routes.post("/echo", Role.VIEWER, "", Drawing.class, Drawing.class, (request, body) -> body);
        routes.post("/tree", Role.VIEWER, "", Object.class, Object.class, (request, body) -> body);
        routes.post(
                "/form",
                Role.VIEWER,
                "",
                Download.class,
                request -> Download.text(request.form("file").orElse("none")));
        routes.get("/ids/{id}/end", Role.VIEWER, "", String.class, request -> request.path("id"));
        routes.get(
                "/count",
                Role.VIEWER,
                "",
                String.class,
                request -> "x".repeat(request.query("n", Integer.class).orElse(1)));
        routes.get("/broken", Role.VIEWER, "", String.class, request -> {
            throw new IOException("The disk is gone.");
        });
        routes.download(
                "/file",
                Role.VIEWER,
                "",
                request -> Download.of("ü \"1\"\r\n.html", request.query("type").orElseThrow(), "<b>".getBytes(UTF_8)));
        routes.download(
                "/torn",
                Role.VIEWER,
                "",
                request -> new Download(
                        "a",
                        "text/plain",
                        -1,
                        new SequenceInputStream(new ByteArrayInputStream(new byte[100_000]), new PipedInputStream())));
        routes.events("/ticks", Role.VIEWER, "", String.class, request -> new Feed<>() {
            @Override
            public String next(Duration patience) throws InterruptedException {
                Thread.sleep(5);
                return "two\nlines";
            }

            @Override
            public void close() {
                closedFeeds.release();
            }
        });
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void recordsTravelWithTheirKindsAndWithoutTheirNulls() {
        String drawing =
                "{\"name\":\"é\",\"shapes\":[{\"type\":\"dot\"},{\"type\":\"line\",\"length\":2}],\"notes\":{\"a\":null}}";
        assertThat(client.post("/echo", drawing).succeeded().text()).isEqualTo(drawing);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | The request has no body. Send JSON.
            {"name": hunter2} | The body is not valid JSON, or repeats a key, at line 1, column 10.
            {"shapes": []} | The field "name" is required.
            {"name": null, "shapes": []} | The field "name" is required.
            {"name": "", "shapes": [null]} | The field "shapes[0]" is required.
            {"name": "", "shapes": "hunter2"} | The field "shapes" must be a list.
            {"name": "", "shapes": [], "role": "hunter2"} | The field "role" must be one of VIEWER, OPERATOR, EDITOR.
            {"name": "", "shapes": [], "nome": 1} | The field "nome" is not known. Use one of name, notes, role, shapes.
            {"name": "", "shapes": [{"length": 1}]} | The field "shapes[0]" needs a "type" that is one of dot, line.
            {"name": "", "shapes": [{"type": "line", "length": 1.5}]} | The field "shapes[0].length" must be a whole number.
            {"name": "", "shapes": [{"type": "line", "length": 9999999999}]} | The field "shapes[0].length" is out of range.
            [] | The body must be an object.
            """)
    void aBadBodyIsRefusedWithItsPlaceAndWithoutItsValue(String body, String message) {
        assertThat(client.post("/echo", body).refusal(400)).isEqualTo(message);
    }

    @Test
    void bodiesAreLimitedInSizeAndDepth() {
        assertThat(client.post("/tree", "[".repeat(100_000)).refusal(400))
                .startsWith("The body is nested more than 200 deep");
        var large = new byte[17_000];
        assertThat(client.post("/api/session", large).refusal(413))
                .isEqualTo("The body is larger than 16 KB, which is this route's limit.");
        client.post("/api/session", HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
                .refusal(413);
    }

    @ParameterizedTest
    @ValueSource(strings = {"group/step", "a b+c", "100%", "%2F", "x;y?z#", "a\\b", "größe 😀", "a/../b", "a//b"})
    void anIdMayHoldAnyCharacter(String id) {
        assertThat(client.get("/ids/" + TestServer.encode(id) + "/end", String.class))
                .isEqualTo(id);
    }

    @Test
    void formsAreReadInBothEncodings() {
        assertThat(client.with("Content-Type", "application/x-www-form-urlencoded")
                        .post("/form", "a=1&file=%C3%A9+x")
                        .text())
                .isEqualTo("é x");
        for (String fileName : List.of("", "; filename=\"flow.json\"")) {
            String body = "--B\r\nContent-Disposition: form-data; name=\"file\"" + fileName + "\r\n\r\né\r\n--B--\r\n";
            assertThat(client.with("Content-Type", "multipart/form-data; boundary=B")
                            .post("/form", body)
                            .text())
                    .isEqualTo("é");
        }
    }

    @Test
    void aBrokenFormIsTheCallersFault() {
        assertThat(client.with("Content-Type", "multipart/form-data; boundary=B")
                        .post("/form", "--B\r\nContent-")
                        .refusal(400))
                .startsWith("The body is cut short");
    }

    @Test
    void aHeadIsCheckedAsAGetIsAndSpendsNoLink() {
        assertThat(client.call("HEAD", "/count", null).status()).isEqualTo(200);
        assertThat(client.withToken("none").call("HEAD", "/count", null).status())
                .isEqualTo(401);
        assertThat(client.call("HEAD", "/sign-in?code=any", null).status()).isEqualTo(405);
    }

    @Test
    void whatIsNotThereOrNotRightIsExplained() {
        assertThat(client.get("/count?n=many").refusal(400))
                .isEqualTo("The query parameter \"n\" must be a whole number.");
        assertThat(client.get("/api/nothing").refusal(404)).startsWith("There is nothing at /api/nothing.");
        assertThat(client.with("Padding", "x".repeat(20_000)).get("/count").refusal(431))
                .isEqualTo("Request Header Fields Too Large.");
        assertThat(client.delete("/count").refusal(405)).isEqualTo("/count does not take DELETE.");
        assertThat(client.get("/broken").refusal(500)).isEqualTo("The server failed to do this. Its log says why.");
        assertThat(errors).anyMatch(line -> line.startsWith("GET /broken failed: The disk is gone."));
    }

    @Test
    void largeAnswersAreCompressed() throws IOException {
        Answer answer = client.with("Accept-Encoding", "gzip").get("/count?n=50000");
        assertThat(answer.header("Content-Encoding")).isEqualTo("gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(answer.bytes())).readAllBytes())
                .hasSize(50_002);
    }

    @Test
    void aDownloadCannotRunInTheBrowserNorSplitAHeader() {
        Answer answer = client.get("/file?type=text/html");
        assertThat(answer.text()).isEqualTo("<b>");
        assertThat(answer.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(answer.header("Content-Disposition"))
                .isEqualTo("attachment; filename*=UTF-8''%C3%BC%20%221%22%0D%0A.html");
        assertThat(answer.header("Content-Security-Policy")).contains("sandbox");
        assertThat(client.get("/file?type=text/csv").header("Content-Type")).isEqualTo("text/csv");
    }

    @Test
    void aDownloadThatFailsMidwayDoesNotLookWhole() {
        assertThatThrownBy(() -> client.get("/torn")).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aFeedIsClosedWhenItsListenerGoesOrLosesItsToken() throws Exception {
        try (Events<String> events = client.events("/ticks", String.class)) {
            assertThat(events.next()).isEqualTo("two\nlines");
        }
        assertThat(closedFeeds.tryAcquire(30, TimeUnit.SECONDS)).isTrue();

        var issued = client.post("/api/tokens", Map.of("name", "watch", "role", "VIEWER"))
                .as(TokenEndpoints.IssuedToken.class);
        try (Events<String> events = client.withToken(issued.secret()).events("/ticks", String.class)) {
            client.delete("/api/tokens/" + issued.token().id()).succeeded();
            events.awaitEnd();
        }
        assertThat(closedFeeds.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void theCanvasFilesAreServedAndNothingBesideThem() {
        Answer asset = client.get("/assets/sample-1a2b.js").succeeded();
        assertThat(asset.header("Content-Type")).startsWith("text/javascript");
        assertThat(asset.header("Cache-Control")).contains("immutable");
        assertThat(asset.header("Content-Security-Policy")).startsWith("default-src 'self';");
        for (String path : List.of(
                "/assets", "/assets/", "/assets/../../server/Server.class", "/assets/..%2F..%2Fserver/Server.class")) {
            assertThat(client.get(path).status()).isIn(400, 404);
        }
    }
}
