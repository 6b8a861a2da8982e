package dev.millrace.mail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packed program, with the connector in its own class loader, while it and the server are stopped in turn. */
@Tag("slow")
class CrashTest {
    private static final int MAILS = 600;

    @TempDir
    Path folder;

    private Launched run(String... more) throws IOException {
        return Launched.packed(
                folder,
                Map.of(),
                Stream.concat(Stream.of("run", "flow.yaml"), Stream.of(more)).toArray(String[]::new));
    }

    private void disturb(MailServer server, Callable<Integer> done) throws Exception {
        try (var killed = run()) {
            killed.await("a start", () -> done.call() > 0);
        }
        int before = done.call();
        assertThat(before).isLessThan(MAILS);
        try (var second = run()) {
            second.await("more", () -> done.call() > before);
            second.freezeWhile(server::stop);
            second.await("the outage", () -> second.output().contains("127.0.0.1:"));
            server.start();
            second.await("the rest", () -> done.call() >= MAILS);
            second.terminate().status();
        }
        try (var last = run("--until-idle")) {
            assertThat(last.status()).as(last.output()).isZero();
        }
    }

    private List<Path> files(String name) throws IOException {
        try (var files = Files.list(folder.resolve(name))) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"imap", "pop3"})
    void aSourceLosesNothing(String protocol) throws Exception {
        Files.createDirectory(folder.resolve("out"));
        try (var server = new MailServer(protocol)) {
            List<String> mails = server.deliverNumbered(MAILS);
            Files.writeString(
                    folder.resolve("flow.yaml"), """
                    steps:
                      Take:
                        %s
                        routes: {success: Read}
                      Read:
                        ExtractEmailHeaders: {}
                        routes: {success: Name}
                        terminate: [failure]
                      Name:
                        UpdateAttribute: {filename: "${email.headers.subject}"}
                        routes: {success: Write}
                      Write:
                        PutFile: {Directory: out, Conflict Resolution Strategy: replace}
                        terminate: [success, failure]
                    """.formatted(server.consume(protocol, "Delete Messages: true")));
            disturb(server, () -> files("out").size());
            for (int i = 0; i < MAILS; i++)
                assertThat(folder.resolve("out/" + i)).content().isEqualTo(mails.get(i));
            assertThat(server.inbox().getMessageCount()).isZero();
        }
    }

    @Test
    void theSinkLosesNothing() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        for (int i = 0; i < MAILS; i++) Files.writeString(in.resolve("" + i), "Text");
        try (var server = new MailServer("smtp")) {
            Files.writeString(folder.resolve("flow.yaml"), """
                    steps:
                      Read:
                        GetFile: {Input Directory: in}
                        routes: {success: Send}
                      Send:
                        %s
                        terminate: [success, failure]
                    """.formatted(
                            server.send().replace("true}", "true, Attach File: true}")));
            disturb(server, () -> server.subjects().size());
            assertThat(server.subjects()).hasSize(MAILS);
            assertThat(files("in")).isEmpty();
        }
    }
}
