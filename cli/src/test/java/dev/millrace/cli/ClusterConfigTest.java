package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.LocalKafka;
import dev.millrace.rig.Launched;
import dev.millrace.rig.SelfSigned;
import dev.millrace.server.nodes.ClusterView;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file of {@code --cluster-config}, as the command reads it. */
@Tag("slow")
class ClusterConfigTest {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";

    @TempDir
    Path folder;

    @Test
    void aNodeJoinsOverTlsWithTheRightPasswordOnly() throws Exception {
        Path store = SelfSigned.in(folder).store();
        String config = """
                security.protocol=SASL_SSL
                sasl.mechanism=PLAIN
                sasl.jaas.config=%s username="node" password="open-sesame";
                ssl.truststore.location=server.p12
                ssl.truststore.password=%s
                """.formatted(LOGIN, SelfSigned.PASSWORD);
        try (var kafka = LocalKafka.in(folder.resolve("kafka"))
                .listener("NODES", "SASL_SSL")
                .setting("sasl.enabled.mechanisms", "PLAIN")
                .setting("listener.name.nodes.plain.sasl.jaas.config", LOGIN + " user_node=open-sesame;")
                .setting("listener.name.nodes.ssl.keystore.location", store.toString())
                .setting("listener.name.nodes.ssl.keystore.password", SelfSigned.PASSWORD)
                .start()) {
            String brokers = kafka.bootstrapServers("NODES");
            try (var node = serve(brokers, config)) {
                node.await("it get ready", () -> node.output().contains("Millrace is ready"));
                node.await(
                        "it become the primary",
                        () ->
                                ClusterProcess.call(folder, "GET", "/api/cluster", null, ClusterView.class)
                                        .nodes()
                                        .stream()
                                        .anyMatch(ClusterView.NodeView::primary));
                assertThat(node.output()).doesNotContain("open-sesame", SelfSigned.PASSWORD);
            }
            // It has a copy of the flow by now, which it would run if it took this for an outage.
            try (var node = serve(brokers, config.replace("open-sesame", "not-this-one"))) {
                assertThat(node.status()).isNotZero();
                assertThat(node.output())
                        .contains("Invalid username or password")
                        .doesNotContain("not-this-one");
            }
        }
    }

    @Test
    void aFileSavedOnWindowsCountsFromItsFirstLineAndItsFaultEndsTheStart() throws Exception {
        try (var silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                var node = serve(
                        "127.0.0.1:" + silent.getLocalPort(),
                        "\uFEFFsecurity.protocol=SSL\r\nssl.truststore.location=absent.p12\r\n")) {
            assertThat(node.status()).isNotZero();
            assertThat(node.output()).contains("cannot be used with these settings: absent.p12 does not exist.");
        }
    }

    private Launched serve(String brokers, String config) throws IOException {
        Files.writeString(folder.resolve("kafka.properties"), config);
        String[] arguments = {"serve", "--port", "0", "--cluster", brokers, "--cluster-config", "kafka.properties"};
        return Launched.start(
                folder, Map.of(ClusterArguments.SECRET, "sixteen characters or more"), List.of(), arguments);
    }
}
