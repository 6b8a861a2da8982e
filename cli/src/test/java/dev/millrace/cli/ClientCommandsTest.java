package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.server.Network;
import dev.millrace.server.Server;
import dev.millrace.server.ServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that work through the API, against a server with a self-signed certificate. */
class ClientCommandsTest {
    private static final String FLOW = """
            name: Greetings
            steps:
              Greet:
                GenerateFlowFile: {Custom Text: hello}
                Run Schedule: 1 hour
                routes: {success: Mark}
              Mark:
                UpdateAttribute: {colour: red}
                terminate: [success]
            """;

    @TempDir
    Path folder;

    private Path data;
    private Path served;
    private Server server;

    @BeforeEach
    void start() throws IOException {
        data = folder.resolve("data");
        served = Files.writeString(folder.resolve("flow.yaml"), FLOW);
        var network = new Network(InetAddress.getLoopbackAddress(), "127.0.0.1", 0, new Network.Tls.Own(), null);
        server = new Server(ServerOptions.of(
                        EngineOptions.of(data, bulletin -> {}),
                        Catalog.load(getClass().getClassLoader()),
                        network)
                .withFlow(served, Map.of()));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aTriggeredStepShowsOnTheTapAndInTheStatus() throws Exception {
        assertThat(millrace("trigger", "Greet", "--data", data).err()).contains("is running. Stop it first.");
        server.workspace().stop(List.of(server.workspace().current().index().rootId()));
        var tap = CompletableFuture.supplyAsync(() -> millrace("tap", "Greet", "success", "-n", 1, "--data", data));
        while (!tap.isDone())
            assertThat(millrace("trigger", "Greet", "--data", data).out()).isEqualTo("Triggered Greet.\n");
        assertThat(tap.get().err()).isEqualTo("Tapping Greet [success] -> Mark.\n");
        assertThat(tap.get().out()).contains("  filename: ", "\nhello\n");

        String status;
        do status = millrace("status", "--data", data).out();
        while (!status.contains("Waiting"));
        assertThat(status)
                .startsWith("Greetings, revision 1: 0 of 2 steps running.")
                .containsPattern("Mark +stopped")
                .contains("Greet [success] -> Mark");
        assertThat(millrace("top", "-n", 1, "--data", data).out()).contains("Out/s", "Greet [success] -> Mark");
        assertThat(millrace("trigger", "Gret", "--data", data).err())
                .startsWith("There is no step \"Gret\". The flow has:\n  Greet");
    }

    @Test
    void applyShowsWhatDiffersAndRefusesErrors() throws IOException {
        Path next = Files.writeString(folder.resolve("next.yaml"), FLOW.replace("red", "blue"));
        assertThat(millrace("apply", next, "--dry-run", "--data", data).out())
                .contains("\"red\" -> \"blue\"", "Nothing has changed.");
        assertThat(served).content().contains("red");
        assertThat(millrace("apply", next, "--data", data).out()).endsWith("The flow is now at revision 2.\n");
        assertThat(served).content().contains("blue");
        assertThat(millrace("apply", next, "--data", data).out()).isEqualTo("Nothing has changed.\n");

        Files.writeString(next, FLOW.replace("red", "'${a:nothing()}'"));
        Typed refused = millrace("apply", next, "--data", data);
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("property \"colour\"", "The flow has errors, so nothing has changed.");
        assertThat(millrace("apply", next, "--force", "--data", data).status()).isZero();
        assertThat(millrace("status", "--data", data).out()).containsPattern("Mark +invalid");
    }

    @Test
    void applyTakesTheServedFileAfterItWasEditedOnDisk() throws IOException {
        Files.writeString(served, FLOW.replace("red", "green"));
        Typed applied = millrace("apply", served, "--data", data);
        assertThat(applied.out() + applied.err())
                .contains("\"red\" -> \"green\"")
                .endsWith("The flow is now at revision 2.\n");
    }

    @Test
    void applyDoesNotLetTheServerIncludeOtherFilesThanTheUsers() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        Files.writeString(elsewhere.resolve("flow.yaml"), FLOW);
        Path whole = Files.writeString(elsewhere.resolve("whole.yaml"), "groups:\n  Part:\n    include: flow.yaml\n");
        assertThat(millrace("apply", whole, "--data", data).err()).contains("includes other files", "millrace convert");
    }

    @Test
    void aSelfSignedServerIsTrustedOnlyByItsFingerprint() throws Exception {
        String token = millrace("token", "watch", "--data", data).out().strip();
        try (var pinned = new ApiClient(
                        server.url(), token, server.fingerprint().orElseThrow().toLowerCase(Locale.ROOT));
                var mistaken = new ApiClient(server.url(), token, "00:11");
                var unpinned = new ApiClient(server.url(), token, null)) {
            assertThat(pinned.get("/api/session", Map.class).get("role")).isEqualTo("VIEWER");
            assertThatThrownBy(() -> mistaken.get("/api/session", Map.class))
                    .hasMessageContaining("its certificate has another fingerprint");
            assertThatThrownBy(() -> unpinned.get("/api/session", Map.class))
                    .hasMessageContaining("give --fingerprint");
        }
        assertThat(millrace("status", "--url", server.url().toString().replace("https", "http"), "--fingerprint", "00")
                        .err())
                .startsWith("Over http:// the token would travel unencrypted.");
    }

    @Test
    void onceTheServerHasStoppedTheCommandsSaySo() {
        assertThat(millrace("sign-in", "--data", data).out()).startsWith(server.url() + "/sign-in?code=");
        server.close();
        Typed status = millrace("status", "--data", data);
        assertThat(status.status()).isEqualTo(1);
        assertThat(status.err()).startsWith("No server is running on the data folder " + data);
    }
}
