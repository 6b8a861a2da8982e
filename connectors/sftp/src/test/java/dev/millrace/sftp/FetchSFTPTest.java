package dev.millrace.sftp;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FetchSFTPTest extends WithHost {
    private static final FlowFile A = flowFile("file", "/in/a.txt");

    private ProcessorAssert fetch() {
        return host.step(FetchSFTP.class).with("Remote File", "${file}");
    }

    private ProcessorAssert move() {
        return fetch().with("Completion Strategy", "Move File")
                .with("Move Destination Directory", "done/today")
                .given(A);
    }

    @Test
    void fetchesAndDescribes() throws IOException {
        String text = "0123456789".repeat(50_000);
        Path file = host.write("in/a.txt", text);
        host.write("empty", "");
        Outcome outcome = fetch().given(A, flowFile("file", "empty")).run();
        assertThat(outcome.texts("success")).containsExactly(text, "");
        assertThat(outcome.at("success").getFirst().attributes())
                .containsAllEntriesOf(Map.of(
                        "filename",
                        "a.txt",
                        "path",
                        "/in",
                        "sftp.remote.filename",
                        "/in/a.txt",
                        "sftp.remote.host",
                        "127.0.0.1",
                        "sftp.remote.port",
                        "" + host.port));
        assertThat(file).exists();
    }

    @Test
    void sortsFailures() throws IOException {
        host.write("in/secret", "x");
        Outcome outcome = fetch().with("fetchfiletransfer-notfound-loglevel", "NONE")
                .given(
                        A,
                        flowFile("file", "in/secret"),
                        flowFile("file", "in"),
                        flowFile("file", "in/../x"),
                        flowFile())
                .run();
        assertThat(outcome.only("not.found").attributes())
                .containsEntry("fetch.failure.reason", "not.found")
                .containsEntry(
                        "failure.reason", "Cannot read " + host.address("/in/a.txt") + ": No such file or folder.");
        assertThat(outcome.only("permission.denied").attribute("filename")).isEqualTo("secret");
        assertThat(outcome.at("comms.failure")).hasSize(3);
        assertThat(outcome.bulletins()).noneMatch(bulletin -> bulletin.contains("a.txt"));
    }

    @Test
    void deletesTheFile() throws IOException {
        Path file = host.write("in/a.txt", "a");
        assertThat(fetch().with("Completion Strategy", "Delete File")
                        .given(A)
                        .run()
                        .texts("success"))
                .containsExactly("a");
        assertThat(file).doesNotExist();
    }

    @Test
    void movesTheFileButReplacesAnotherOnlyIfTold() throws IOException {
        host.write("in/a.txt", "first");
        move().with("Create Directory", "true").run();
        Path second = host.write("in/a.txt", "second");
        assertThat(move().run().bulletins()).singleElement().asString().contains("exists, so /in/a.txt stays");
        assertThat(host.root.resolve("done/today/a.txt")).hasContent("first");
        move().with("Move Conflict Resolution", "REPLACE").run();
        assertThat(host.root.resolve("done/today/a.txt")).hasContent("second");
        assertThat(second).doesNotExist();
    }

    @Test
    void leavesAFileThatChangedBeforeTheCommit() throws IOException {
        Path file = host.write("a.txt", "old");
        try (TestFlow flow = flow("""
                inputs: [in]
                chain: [in, Work]
                groups:
                  Work:
                    Execution Engine: STATELESS
                    inputs: [in]
                    chain: [in, Fetch, Change, Put]
                    steps:
                      Fetch:
                        FetchSFTP: {LOGIN, Remote File: a.txt, Completion Strategy: Delete File}
                        terminate: [not.found, permission.denied, comms.failure]
                      Change:
                        ReplaceText: {Replacement Strategy: Always Replace, Replacement Value: newer}
                        terminate: [failure]
                      Put:
                        PutSFTP: {LOGIN}
                        terminate: [success, reject, failure]
                """)) {
            flow.feed("in", flowFile()).start().finish();
            assertThat(flow.bulletins()).singleElement().asString().contains("changed after it was read, so it stays");
        }
        assertThat(file).hasContent("newer");
    }
}
