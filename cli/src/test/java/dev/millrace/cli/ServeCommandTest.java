package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Launched;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
    @TempDir
    Path folder;

    @Test
    void whatCannotWorkIsRefusedBeforeAnythingRuns() throws IOException {
        Path flow = Files.writeString(folder.resolve("flow.yaml"), "name: Empty\nsteps: {}\n");
        assertThat(refusal("--port", 70_000)).startsWith("The port is 70000.");
        assertThat(refusal("--port", 0, "--tls-key", "key.pem"))
                .isEqualTo("--tls-key needs its certificate. Add --tls-cert.\n");
        assertThat(refusal("--port", 0, "--behind-proxy", "http://example.com")).startsWith("The proxy must end TLS");
        assertThat(refusal("--port", 0, flow, "colour=red")).contains("\"colour\"");
        assertThat(refusal("--port", 0, folder.resolve("missing.yaml"))).contains("there is no such file");
    }

    @Test
    @Tag("slow")
    void itServesUntilSigtermAndLogsJson() throws Exception {
        try (Launched serve = Launched.start(folder, List.of(), "serve", "--port", "0", "--log-format", "json")) {
            serve.await("the link", () -> serve.output().contains("/sign-in?code="));
            assertThat(millrace("status", "--data", folder.resolve(".millrace")).out())
                    .contains("0 of 0 steps running");
            assertThat(serve.terminate().status()).isZero();
            assertThat(serve.output().lines().map(Json.MAPPER::readTree))
                    .extracting(line -> line.get("message").asString())
                    .endsWith("Stopping.");
            assertThat(folder.resolve(".millrace/server.json")).doesNotExist();
        }
    }

    @Test
    @Tag("slow")
    void theTokenOfAKilledServerIsNotSentAnywhere() throws Exception {
        try (Launched serve = Launched.start(folder, List.of(), "serve", "--port", "0")) {
            serve.await("the link", () -> serve.output().contains("/sign-in?code="));
        }
        assertThat(millrace("status", "--data", folder.resolve(".millrace")).err())
                .startsWith("No server is running");
    }

    @Test
    @Tag("slow")
    void otherCommandsLoadNothingOfTheServer() throws Exception {
        Files.writeString(folder.resolve("flow.yaml"), "name: Empty\nsteps: {}\n");
        try (Launched run = Launched.start(folder, List.of("-Xlog:class+load"), "run", "flow.yaml", "--until-idle")) {
            assertThat(run.status()).isZero();
            assertThat(run.output().lines())
                    .anyMatch(line -> line.contains(" dev.millrace.engine.Engine "))
                    .noneMatch(line ->
                            line.matches(".* (dev\\.millrace\\.server|io\\.javalin|org\\.eclipse\\.jetty)\\..*"));
        }
    }

    private String refusal(Object... options) {
        Typed typed = millrace(Stream.concat(Stream.of("serve", "--data", folder.resolve("data")), Stream.of(options))
                .toArray());
        assertThat(typed.status()).as(typed.err()).isEqualTo(2);
        return typed.err();
    }
}
