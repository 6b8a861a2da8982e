package dev.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Opens the data folders that releases have written, as {@code data-folders/keep.sh} kept them. They are never written
 * again: a change that fails here needs a migration.
 */
class KeptFoldersTest {
    static final Path KEPT = Path.of("src/test/resources/data-folders");
    static final String SECRET = "only for tests";
    static final List<String> LINES = List.of("first", "0".repeat(299_999) + "7", "Zoë");

    @TempDir
    Path folder;

    static List<Path> kept() throws IOException {
        try (Stream<Path> files = Files.list(KEPT)) {
            return files.filter(file -> file.toString().endsWith(".zip")).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("kept")
    void opensWhole(Path zip) throws Exception {
        unpack(zip);
        Path in = Files.createDirectory(folder.resolve("in"));
        Path flow = folder.resolve("data/flow/flow.yaml");
        try (TestServer server =
                TestServer.start(folder, options -> options.withFlow(flow, Map.of("input", in.toString())))) {
            Client admin = server.admin();
            assertThat(admin.get("/api/flow/text").json().get("text").asString())
                    .contains("name: Kept", "DetectDuplicate");
            assertThat(admin.get("/api/audit").json().findValuesAsString("action"))
                    .contains("POST /api/users");
            assertThat(admin.get("/api/states/Count").json().at("/entries/seen").asString())
                    .isEqualTo("1");
            checkUsers(server);
            checkQueue(admin);
            checkProvenance(admin);
            checkSecret(admin);
            checkCache(admin);
        }
    }

    void checkUsers(TestServer server) throws IOException {
        assertThat(server.signIn("ops", SECRET).get("/api/session").text()).contains("OPERATOR");
        Client program = server.anonymous()
                .withToken(Files.readString(folder.resolve("token")).strip());
        assertThat(program.get("/api/session").text()).contains("VIEWER");
    }

    void checkQueue(Client admin) {
        List<JsonNode> files = queued(admin, "Greet -> Sign");
        assertThat(files)
                .extracting(file -> admin.get("/api/" + file.get("content").asString() + "/download")
                        .text())
                .isEqualTo(LINES);
        assertThat(files)
                .extracting(file -> file.at("/attributes/greeting").asString())
                .containsExactly("Grüße 日本 1", "Grüße 日本 2", "Grüße 日本 3");
        assertThat(files)
                .extracting(file -> file.at("/attributes/fragment.count").asString())
                .containsOnly("3");
    }

    void checkProvenance(Client admin) {
        JsonNode page = admin.get("/api/provenance/events?attribute=filename&value=lines.txt")
                .json();
        assertThat(page.get("gaps")).isEmpty();
        assertThat(page.get("events").findValuesAsString("componentId"))
                .contains("Read", "Count", "Remember", "Split", "Greet");
    }

    void checkSecret(Client admin) throws InterruptedException {
        for (String action : List.of("enable", "start"))
            admin.post("/api/flow/" + action, Map.of("ids", List.of("Sign"))).succeeded();
        while (queued(admin, "Sign -> Done").size() < LINES.size()) Thread.sleep(10);
        assertThat(queued(admin, "Sign -> Done"))
                .extracting(file -> file.at("/attributes/signed").asString())
                .containsOnly("" + SECRET.length());
    }

    void checkCache(Client admin) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("in/lines.txt"), "again");
        String search = "/api/provenance/events?component=Remember&attribute=seen&value=2";
        while (admin.get(search).json().get("events").isEmpty()) Thread.sleep(10);
        assertThat(admin.get(search).json().findValuesAsString("detail")).containsExactly("duplicate");
    }

    static List<JsonNode> queued(Client admin, String connection) {
        return admin.get("/api/queues/" + TestServer.encode(connection) + "/flowfiles")
                .json()
                .findValues("flowFile");
    }

    /** The files are dated today, so that provenance is not too old to keep. */
    void unpack(Path zip) throws IOException {
        try (var in = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (entry.isDirectory()) Files.createDirectories(folder.resolve(entry.getName()));
                else Files.copy(in, folder.resolve(entry.getName()));
            }
        }
    }
}
