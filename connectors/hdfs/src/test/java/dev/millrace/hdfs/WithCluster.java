package dev.millrace.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.read.FlowReader;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder of its own in a cluster that all share, since that takes seconds to start. */
@Tag("slow")
abstract class WithCluster {
    @TempDir
    Path folder;

    MiniCluster hdfs;

    @RegisterExtension
    final BeforeEachCallback sharing = context -> {
        hdfs = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).computeIfAbsent(Shared.class).cluster;
        hdfs.useNewFolder();
    };

    TestFlow flow(String yaml) {
        return TestFlow.of(FlowReader.read("test.yaml", hdfs.flow(yaml).getBytes(UTF_8)));
    }

    static final class Shared implements AutoCloseable {
        private final Path home = Files.createTempDirectory("hdfs");
        private final MiniCluster cluster = new MiniCluster(home);

        Shared() throws IOException {}

        @Override
        public void close() throws IOException {
            cluster.close();
            org.apache.hadoop.fs.FileUtil.fullyDelete(home.toFile());
        }
    }
}
