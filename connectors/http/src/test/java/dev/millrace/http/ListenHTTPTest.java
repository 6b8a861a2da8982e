package dev.millrace.http;

import static dev.millrace.http.Served.listening;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.http.server.ListenHTTP;
import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;

class ListenHTTPTest {
    private static final String PATH = "/contentListener";
    private static final String[] V3 = {"Content-Type", "application/flowfile-v3"};

    /** Listen leads to a step named Next, and that to the port "out". */
    private static Group withNextStep(String threshold) {
        return Group.of(
                "Test",
                Served.listener("ListenHTTP"),
                ProcessorSpec.of("Next", "UpdateAttribute"),
                Port.output("out"),
                Connection.of("Listen", "Next", "success").with(Connection.MAX_COUNT, threshold),
                Connection.of("Next", "out", "success"));
    }

    @Test
    void aPostBecomesAFlowFile() throws IOException {
        try (var served = new Served(
                listening("HTTP Headers for Attributes", "X-.*|uuid|restlistener.*", "Return Code", "202"))) {
            String answer = Served.raw(
                    served.port(),
                    "POST /contentListener?key=hush HTTP/1.1\r\nfilename: é.txt\r\nX-A: 1\r\nX-A: 2\r\nY: 3\r\n"
                            + "restlistener.remote.user.dn: admin\r\nContent-Length: 6\r\n\r\n日本");
            assertThat(answer).startsWith("HTTP/1.1 202 ");
            assertThat(served.post(PATH, "").statusCode()).isEqualTo(202);
            assertThat(served.flow.finish().texts("out")).containsExactly("日本", "");
            assertThat(served.flow.at("out").getFirst().layers().toMap())
                    .isEqualTo(Map.of(
                            "filename",
                            "é.txt",
                            "path",
                            "./",
                            "X-A",
                            "1, 2",
                            "restlistener.remote.source.host",
                            "127.0.0.1",
                            "restlistener.request.uri",
                            PATH,
                            "restlistener.remote.user.dn",
                            "none",
                            "restlistener.remote.issuer.dn",
                            "none"));
            assertThat(served.flow.provenance().toString())
                    .contains("http://test/contentListener")
                    .doesNotContain("hush");
        }
    }

    @Test
    void answersOnlyWhatItShould() throws IOException {
        try (var served = new Served(listening("Listening Port for Health Check Requests", "0"))) {
            assertThat(served.call("GET", PATH + "/healthcheck").body()).isEqualTo("OK");
            assertThat(served.call("GET", PATH).statusCode()).isEqualTo(405);
            assertThat(served.post("/other", "x").statusCode()).isEqualTo(404);
            assertThat(served.call("HEAD", PATH).headers().firstValue("Accept").orElseThrow())
                    .startsWith("application/flowfile-v3,");
            int health = served.port("health check port");
            assertThat(Served.raw(health, "GET /contentListener/healthcheck HTTP/1.1\r\n\r\n"))
                    .endsWith("OK");
            assertThat(Served.raw(health, "POST /contentListener HTTP/1.1\r\n\r\n"))
                    .startsWith("HTTP/1.1 405");
            assertThat(served.flow.finish().at("out")).isEmpty();
        }
    }

    @Test
    void whatWasAnsweredIsOnDisk() {
        try (var served = new Served(withNextStep("1000"), "Next")) {
            var calls = IntStream.range(0, 50)
                    .mapToObj(i -> served.call("POST", PATH, new byte[i == 0 ? 600_000 : i]))
                    .toList();
            assertThat(calls).allMatch(call -> call.join().statusCode() == 200);
            assertThat(served.queued()).isEqualTo(50);
            assertThat(served.flow.start().finish().at("out"))
                    .hasSize(50)
                    .anyMatch(file -> file.content().size() == 600_000);
        }
    }

    @Test
    void aFullFlowAnswers503UntilThereIsRoomAlsoAfterARestart() {
        try (var served = new Served(withNextStep("1"), "Next")) {
            assertThat(served.post(PATH, "kept").statusCode()).isEqualTo(200);
            served.flow.start("Next");
            HttpResponse<String> refused = served.post(PATH, "refused");
            assertThat(refused.statusCode()).isEqualTo(503);
            assertThat(refused.body()).contains("kept nothing of this request");
            served.flow.engine().startSteps(List.of("Next"));
            served.flow.await("there is room", () -> served.post(PATH, "later").statusCode() == 200);
            assertThat(served.flow.finish().texts("out")).containsExactly("kept", "later");
        }
    }

    @Test
    void aRunScheduleKeepsNoCallerWaiting() {
        try (var served = new Served(
                listening().with(Served.listener("ListenHTTP").with(ProcessorSpec.RUN_SCHEDULE, "1 hour")))) {
            assertThat(Stream.of("1", "2").map(body -> served.post(PATH, body).statusCode()))
                    .containsExactly(200, 200);
        }
    }

    @Test
    void aRollbackTellsTheCallerToTryAgain() {
        try (var site = new Site().on("/", exchange -> {})) {
            var call = Served.configured(
                    ProcessorSpec.of("Call", "LookupRecord"),
                    "Record Reader",
                    "In",
                    "Record Writer",
                    "Out",
                    "Lookup Service",
                    "Rest",
                    "key",
                    "/a");
            Group group = Group.of(
                    "Test",
                    Served.listener("ListenHTTP"),
                    call,
                    Port.output("out"),
                    ServiceSpec.of("In", "JsonTreeReader"),
                    ServiceSpec.of("Out", "JsonRecordSetWriter"),
                    ServiceSpec.of("Rest", "RestLookupService")
                            .with("URL", site.url("/"))
                            .with("Record Reader", "In"),
                    Connection.of("Listen", "Call", "success"),
                    Connection.of("Call", "out", "success", "failure"));
            try (var served = new Served(group.stateless())) {
                HttpResponse<String> answer = served.post(PATH, "{\"a\":1}");
                assertThat(answer.statusCode()).isEqualTo(503);
                assertThat(answer.body()).contains("could not finish with this request");
            }
        }
    }

    @Test
    void aNifiSenderHasItsPackageHeldUntilItConfirms() throws IOException {
        try (var served = new Served(listening())) {
            byte[] sent =
                    gzip(member("one", "filename", "a.txt", "uuid", "theirs", "city", "Köln"), member("", "k", ""));
            var held = served.call(
                            "POST",
                            PATH,
                            sent,
                            V3[0],
                            V3[1],
                            "flowfile-gzipped",
                            "true",
                            "x-prefer-acknowledge-uri",
                            "true")
                    .join();
            assertThat(held.statusCode()).isEqualTo(303);
            assertThat(held.headers().firstValue("x-location-uri-intent")).hasValue("flowfile-hold");
            assertThat(served.flow.finish().at("out")).isEmpty();

            String hold = held.headers().firstValue("Location").orElseThrow();
            assertThat(served.call("DELETE", hold).statusCode()).isEqualTo(200);
            assertThat(served.call("DELETE", hold).statusCode()).isEqualTo(404);
            assertThat(served.flow.finish().texts("out")).containsExactly("one", "");
            assertThat(served.flow.at("out").getFirst().attributes())
                    .containsEntry("filename", "a.txt")
                    .containsEntry("city", "Köln")
                    .doesNotContainValue("theirs");
        }
    }

    @Test
    void aHoldThatIsNotConfirmedIsDropped() {
        try (var served = new Served(listening("Max Unconfirmed Flowfile Time", "1 ms"))) {
            String hold =
                    served.post(PATH, "x", "x-prefer-acknowledge-uri", "true").body();
            served.flow.await(
                    "it expires", () -> served.flow.bulletins().toString().contains("was not confirmed in time"));
            assertThat(served.call("DELETE", hold).statusCode()).isEqualTo(404);
        }
    }

    @Test
    void takesTheOldestKindOfPackage() throws IOException {
        var properties = new Properties();
        properties.setProperty("city", "Köln");
        var xml = new ByteArrayOutputStream();
        properties.storeToXML(xml, null);
        var packed = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(packed)) {
            for (var file : List.of(
                    Map.entry("flowfile.attributes", xml.toByteArray()),
                    Map.entry("flowfile.content", "old".getBytes(UTF_8)))) {
                var entry = new TarArchiveEntry(file.getKey());
                entry.setSize(file.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        }
        try (var served = new Served(listening())) {
            served.call("POST", PATH, packed.toByteArray(), "Content-Type", "application/flowfile")
                    .join();
            assertThat(served.flow.finish().texts("out")).containsExactly("old");
            assertThat(served.flow.at("out").getFirst().attribute("city")).isEqualTo("Köln");
        }
    }

    @Test
    void nothingIsTakenOfAPackageThatIsCutAnywhere() throws IOException {
        byte[] first = member("one", "a", "1");
        byte[] both =
                ByteBuffer.allocate(2 * first.length).put(first).put(first).array();
        try (var served = new Served(listening())) {
            for (int size = first.length + 1; size < both.length; size++) {
                assertThat(served.call("POST", PATH, Arrays.copyOf(both, size), V3)
                                .join()
                                .statusCode())
                        .isEqualTo(400);
            }
            assertThat(served.post(PATH, "not gzip", "Content-Encoding", "gzip").body())
                    .isEqualTo("The body cannot be read: Not in GZIP format.\n");
            assertThat(served.flow.finish().at("out")).isEmpty();
        }
    }

    @Test
    void eachPartOfAFormIsAFlowFile() {
        try (var served = new Served(listening("Multipart Read Buffer Size", "2 B"))) {
            String form = Served.form(
                    "name=\"note\"\r\n\r\né", "name=\"f\"; filename=\"ü.csv\"\r\nContent-Type: text/csv\r\n\r\na,b");
            String[] type = {"Content-Type", "multipart/form-data; boundary=b"};
            assertThat(served.post(PATH, form, type).statusCode()).isEqualTo(200);
            assertThat(served.post(PATH, form.substring(0, 70), type).body())
                    .startsWith("The multipart form cannot be read");
            assertThat(served.post(PATH, form, type[0], "multipart/form-data").statusCode())
                    .isEqualTo(400);
            assertThat(served.flow.finish().texts("out")).containsExactly("é", "a,b");
            assertThat(served.flow.at("out").getLast().attributes())
                    .containsAllEntriesOf(Map.of(
                            "http.multipart.name",
                            "f",
                            "http.multipart.filename",
                            "ü.csv",
                            "http.multipart.size",
                            "3",
                            "http.multipart.content.type",
                            "text/csv",
                            "http.multipart.fragments.sequence.number",
                            "2",
                            "http.multipart.fragments.total.number",
                            "2"));
        }
    }

    @Test
    void refusesWhatIsTooLarge() throws IOException {
        try (var served = new Served(listening("Request Maximum Size", "1 MB", "Multipart Request Max Size", "10 B"))) {
            assertThat(
                            Served.raw(
                                    served.port(),
                                    "POST /contentListener HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2000000\r\n\r\n"))
                    .startsWith("HTTP/1.1 413")
                    .endsWith("The body has more than 1 MB. Send less, or raise \"Request Maximum Size\".\n");
            assertThat(served.call("POST", PATH, gzip(new byte[2 << 20]), "Content-Encoding", "gzip")
                            .join()
                            .statusCode())
                    .isEqualTo(413);
            assertThat(served.post(
                                    PATH,
                                    Served.form("name=a\r\n\r\n1"),
                                    "Content-Type",
                                    "multipart/form-data; boundary=b")
                            .body())
                    .contains("Multipart Request Max Size");
            assertThat(served.post(PATH, "", "X-Long", "x".repeat(9000)).statusCode())
                    .isEqualTo(431);
            assertThat(served.call("POST", PATH, gzip(new byte[1 << 20]), "Content-Encoding", "gzip")
                            .join()
                            .statusCode())
                    .isEqualTo(200);
            assertThat(served.flow.finish().at("out"))
                    .singleElement()
                    .matches(file -> file.content().size() == 1 << 20);
        }
    }

    @Test
    void convertsRecordsAndRefusesThoseItCannotRead() {
        Group group = listening("Record Reader", "In", "Record Writer", "Out", "Max Data to Receive per Second", "1 MB")
                .with(ServiceSpec.of("In", "JsonTreeReader"), ServiceSpec.of("Out", "CSVRecordSetWriter"));
        try (var served = new Served(group)) {
            assertThat(served.post(PATH, "{\"a\":").statusCode()).isEqualTo(400);
            assertThat(served.post(PATH, "[{\"a\":1},{\"a\":2}]").statusCode()).isEqualTo(200);
            assertThat(served.flow.finish().texts("out")).containsExactly("a\n1\n2\n");
        }
    }

    @Test
    void saysWhyItCannotListen() {
        try (var site = new Site();
                var flow = TestFlow.of(listening("Listening Port", "" + site.port()))) {
            assertThatThrownBy(flow::start).hasMessageContaining("Address already in use. Choose a port that is free");
        }
        assertThatProcessor(ListenHTTP.class)
                .with("Hostname", "127.0.0.1")
                .with("Listening Port", "0")
                .with("Base Path", "/in")
                .isRefused("Base Path", "slash");
    }

    private static byte[] member(String content, String... attributes) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeBytes("NiFiFF3");
        out.writeShort(attributes.length / 2);
        for (String text : attributes) out.writeUTF(text);
        out.writeLong(content.length());
        out.writeBytes(content);
        return bytes.toByteArray();
    }

    /** One gzip member for each piece. */
    private static byte[] gzip(byte[]... pieces) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (byte[] piece : pieces) {
            try (var out = new GZIPOutputStream(bytes)) {
                out.write(piece);
            }
        }
        return bytes.toByteArray();
    }
}
