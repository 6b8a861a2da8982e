package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Launched;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ClusterConfigTest {
    @Test
    void aFileSavedOnWindowsCountsFromItsFirstLineAndItsFaultEndsTheStart(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("kafka.properties"),
                "\uFEFFsecurity.protocol=SSL\r\nssl.truststore.location=absent.p12\r\n");
        try (var silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                var node = Launched.start(
                        folder,
                        Map.of(ClusterArguments.SECRET, "sixteen characters or more"),
                        List.of(),
                        "serve",
                        "--port",
                        "0",
                        "--cluster",
                        "127.0.0.1:" + silent.getLocalPort(),
                        "--cluster-config",
                        "kafka.properties")) {
            assertThat(node.status()).isNotZero();
            assertThat(node.output()).contains("cannot be used with these settings: absent.p12 does not exist.");
        }
    }
}
