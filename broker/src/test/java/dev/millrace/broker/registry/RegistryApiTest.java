package dev.millrace.broker.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class RegistryApiTest {
    static final String A = "{'name':'a','type':'int'}";
    static final String B = "{'name':'b','type':'int'}";
    static final String OPTIONAL_A = "{'name':'a','type':'int','default':0}";
    static final String OPTIONAL_B = "{'name':'b','type':'int','default':0}";

    final List<byte[]> stored = new ArrayList<>();
    HttpFront front = open();

    @AfterEach
    void stop() {
        front.close();
    }

    @Test
    void aSchemaHasOneIdAndAVersionInEachSubject() throws IOException {
        assertThat(register("s", A)).isEqualTo("200 {'id':1}").isEqualTo(register("s", A.replace(",", " , ")));
        assertThat(register("s", A + "," + OPTIONAL_B)).isEqualTo("200 {'id':2}");
        assertThat(register("t%2Fu+v", A + "," + OPTIONAL_B)).isEqualTo("200 {'id':2}");

        assertThat(call("GET /subjects")).isEqualTo("200 ['s','t/u+v']");
        assertThat(call("GET /subjects/s/versions")).isEqualTo("200 [1,2]");
        assertThat(call("GET /subjects/s/versions/latest"))
                .startsWith("200 {'subject':'s','version':2,'id':2,'schema':'{");
        assertThat(call("GET /schemas/ids/1/schema"))
                .isEqualTo("200 {'type':'record','name':'r','fields':[" + A + "]}");
        assertThat(call("GET /schemas/ids/2/subjects")).isEqualTo("200 ['s','t/u+v']");
        assertThat(call("POST /subjects/s", body(record(A)))).startsWith("200 {'subject':'s','version':1,'id':1");
    }

    @Test
    void errorsHaveConfluentsCodes() throws IOException {
        register("s", A);
        assertThat(call("GET /subjects/x/versions")).startsWith("404").contains("40401");
        assertThat(call("GET /subjects/s/versions/2")).startsWith("404").contains("40402");
        assertThat(call("GET /schemas/ids/9")).startsWith("404").contains("40403");
        assertThat(call("POST /subjects/s", body(record(B)))).contains("40403");
        assertThat(call("GET /config/s")).contains("40408");
        assertThat(call("GET /subjects/s/versions/0")).startsWith("422").contains("42202");
        assertThat(call("PUT /config", "{\"compatibility\": \"SIDEWAYS\"}")).contains("42203");
        assertThat(register("s", B))
                .startsWith("409")
                .contains("The new schema cannot read data of version 1: READER_FIELD_MISSING_DEFAULT_VALUE");
        for (String invalid : List.of(
                "", "{", "null", "\"nothing\"", "{\"type\": 1}", record("{'name':'a','type':'x'}"), "[".repeat(5000)))
            assertThat(call("POST /subjects/s/versions", body(invalid)))
                    .startsWith("422")
                    .contains("42201");
        assertThat(call("POST /subjects/s/versions", "{")).startsWith("400");
        assertThat(call("GET /nothing")).startsWith("404");
        assertThat(call("DELETE /subjects")).startsWith("405");
    }

    /** The subject has a required field a, and then a default for it. */
    @ParameterizedTest
    @CsvSource({
        "NONE, true true true",
        "BACKWARD, false true true",
        "BACKWARD_TRANSITIVE, false true true",
        "FORWARD, true true true",
        "FORWARD_TRANSITIVE, true false true",
        "FULL, false true true",
        "FULL_TRANSITIVE, false false true"
    })
    void levelsDemandWhatTheySay(String level, String verdicts) throws IOException {
        register("s", A);
        register("s", OPTIONAL_A);
        assertThat(call("PUT /config/s", "{\"compatibility\": \"" + level + "\"}"))
                .isEqualTo("200 {'compatibility':'" + level + "'}");
        var found = new ArrayList<String>();
        for (String fields : List.of(A + "," + B, OPTIONAL_B, A + "," + OPTIONAL_B))
            found.add(String.valueOf(call("POST /compatibility/subjects/s/versions", body(record(fields)))
                    .contains("true")));
        assertThat(String.join(" ", found)).isEqualTo(verdicts);
    }

    @Test
    void aTransitiveLevelLooksPastTheLatest() throws IOException {
        register("s", A);
        register("s", A + "," + OPTIONAL_B);
        call("PUT /config", "{\"compatibility\": \"backward_transitive\"}");
        assertThat(call("POST /compatibility/subjects/s/versions/latest", body(record(B))))
                .isEqualTo("200 {'is_compatible':true}");
        assertThat(register("s", B)).startsWith("409");
        assertThat(call("DELETE /config")).isEqualTo("200 {'compatibilityLevel':'BACKWARD_TRANSITIVE'}");
        assertThat(register("s", B)).startsWith("200");
    }

    @Test
    void deletingIsSoftFirstAndFreesNoId() throws IOException {
        register("s", A);
        register("s", OPTIONAL_A);
        assertThat(call("DELETE /subjects/s/versions/1?permanent=true")).contains("40407");
        assertThat(call("DELETE /subjects/s/versions/latest")).isEqualTo("200 2");
        assertThat(call("DELETE /subjects/s/versions/2")).contains("40406");
        assertThat(call("DELETE /subjects/s?permanent=true")).contains("40405");
        assertThat(call("DELETE /subjects/s")).isEqualTo("200 [1]");
        assertThat(call("DELETE /subjects/s")).contains("40404");
        assertThat(call("GET /subjects")).isEqualTo("200 []");
        assertThat(call("GET /subjects/s/versions?deleted=true")).isEqualTo("200 [1,2]");
        assertThat(call("GET /schemas/ids/2")).startsWith("200");
        assertThat(call("DELETE /subjects/s?permanent=true")).isEqualTo("200 [1,2]");
        assertThat(call("GET /schemas/ids/2")).contains("40403");
        restart();
        assertThat(register("s", B)).isEqualTo("200 {'id':3}");
    }

    @Test
    void whatIsReferredToStays() throws IOException {
        call("POST /subjects/code/versions", body("{\"type\": \"enum\", \"name\": \"x.Code\", \"symbols\": [\"A\"]}"));
        String item =
                body(record("{'name':'c','type':'x.Code'}"), Map.of("name", "x.Code", "subject", "code", "version", 1));
        assertThat(call("POST /subjects/item/versions", item)).isEqualTo("200 {'id':2}");
        String order =
                record("{'name':'i','type':'r'},{'name':'c','type':'x.Code'}").replaceFirst("\"r\"", "\"order\"");
        assertThat(call(
                        "POST /subjects/order/versions",
                        body(
                                order,
                                Map.of("name", "r", "subject", "item", "version", 1),
                                Map.of("name", "x.Code", "subject", "code", "version", 1))))
                .isEqualTo("200 {'id':3}");
        restart();
        assertThat(call("GET /schemas/ids/2"))
                .contains("'references':[{'name':'x.Code','subject':'code','version':1}]")
                .doesNotContain("symbols");
        assertThat(call("GET /subjects/code/versions/1/referencedby")).isEqualTo("200 [2,3]");
        assertThat(call("DELETE /subjects/code")).contains("42206");
    }

    @Test
    void theStoredFormatIsRead() throws IOException {
        for (String entry : List.of(
                "{'format':1,'change':'add','subject':'s','version':1,'id':5,'schema':'\\'int\\'','references':[]}",
                "{'format':1,'change':'add','subject':'late','version':1,'id':5,'schema':'\\'long\\'','references':[]}",
                "{'format':1,'change':'add','subject':'s','version':2,'id':6,'schema':'\\'long\\'','references':[]}",
                "{'format':1,'change':'delete','subject':'s','versions':[2],'permanent':false}",
                "{'format':1,'change':'configure','subject':'s','level':'FULL'}"))
            stored.add(entry.replace('\'', '"').getBytes(UTF_8));
        restart();
        assertThat(call("GET /schemas")).isEqualTo("200 [{'subject':'s','version':1,'id':5,'schema':'\\'int\\''}]");
        assertThat(call("GET /config/s")).isEqualTo("200 {'compatibilityLevel':'FULL'}");

        stored.add("{\"format\": 2}".getBytes(UTF_8));
        assertThat(register("t", A)).startsWith("500").contains("50001", "format 2");
    }

    @Test
    void webPagesAndHugeRequestsAreTurnedAway() throws IOException {
        String json = "Content-Type: application/json\r\n";
        String post = "POST /subjects/s/versions";
        assertThat(send("GET /subjects", "Host: localhost.example.com\r\n", "")).startsWith("403");
        assertThat(send(post, "Host: localhost\r\nOrigin: null\r\n" + json, body(record(A))))
                .startsWith("403");
        assertThat(send(post, "Host: localhost\r\nContent-Type: text/plain\r\n", body(record(A))))
                .startsWith("415");
        assertThat(call(post, " ".repeat(Request.MAX_BYTES + 1))).startsWith("413");
        assertThat(stored).isEmpty();
    }

    void restart() {
        front.close();
        front = open();
    }

    HttpFront open() {
        try {
            return new HttpFront(
                    new Api(new Log() {
                        int read;

                        @Override
                        public void append(byte[] entry) {
                            stored.add(entry);
                        }

                        @Override
                        public List<byte[]> unread() {
                            List<byte[]> entries = List.copyOf(stored.subList(read, stored.size()));
                            read = stored.size();
                            return entries;
                        }
                    }),
                    0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String record(String fields) {
        return ("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"');
    }

    static String body(String schema, Map<?, ?>... references) {
        return JsonMapper.shared().writeValueAsString(Map.of("schema", schema, "references", references));
    }

    String register(String subject, String fields) throws IOException {
        return call("POST /subjects/" + subject + "/versions", body(record(fields)));
    }

    String call(String request) throws IOException {
        return call(request, "");
    }

    String call(String request, String body) throws IOException {
        return send(request, "Host: localhost:8081\r\nContent-Type: application/vnd.schemaregistry.v1+json\r\n", body);
    }

    /** The status and the answer, with single quotes. On a socket, since Java's clients choose Host and Origin themselves. */
    String send(String request, String headers, String body) throws IOException {
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(front.url()).getPort())) {
            String head = request + " HTTP/1.1\r\n" + headers + "Connection: close\r\nContent-Length: " + body.length()
                    + "\r\n\r\n";
            socket.getOutputStream().write((head + body).getBytes(UTF_8));
            String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return answer.substring(9, 13)
                    + answer.substring(answer.indexOf("\r\n\r\n") + 4).replace('"', '\'');
        }
    }
}
