package dev.millrace.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.read.FlowReader;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server of its own. */
abstract class WithHost {
    @TempDir
    Path folder;

    SshHost host;

    @BeforeEach
    void startHost() throws IOException {
        host = new SshHost(folder);
    }

    @AfterEach
    void stopHost() throws IOException {
        host.close();
    }

    TestFlow flow(String yaml) {
        return TestFlow.of(FlowReader.read("test.yaml", host.flow(yaml).getBytes(UTF_8)));
    }
}
