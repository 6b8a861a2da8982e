package dev.millrace.cli;

import dev.millrace.api.setting.Secret;
import dev.millrace.cluster.ClusterOptions;
import dev.millrace.server.cluster.NodeOptions;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster a server joins. */
final class ClusterArguments {
    static final String SECRET = "MILLRACE_CLUSTER_SECRET";

    @Option(
            names = "--cluster",
            paramLabel = "BROKERS",
            description = "Join the cluster on this Kafka. " + SECRET
                    + " must be the same on all nodes. FLOW and its parameters only seed a cluster that has no flow.")
    @Nullable
    String brokers;

    @Option(
            names = "--cluster-name",
            paramLabel = "NAME",
            description = "Tells apart clusters that share one Kafka (default: millrace).")
    @Nullable
    String name;

    @Option(
            names = "--cluster-config",
            paramLabel = "FILE",
            description = "Kafka client properties for the cluster, such as those of TLS and SASL.")
    @Nullable
    Path config;

    @Option(
            names = "--node-name",
            paramLabel = "NAME",
            description = "What to call this node (default: its host's name and its port).")
    @Nullable
    String nodeName;

    /** Null for a server on its own. */
    @Nullable
    NodeOptions node() throws IOException {
        if (brokers == null) {
            if (name == null && config == null && nodeName == null) return null;
            throw new Refusal("--cluster-name, --cluster-config and --node-name need --cluster, with Kafka's brokers.");
        }
        String secret = System.getenv(SECRET);
        if (secret == null)
            throw new Refusal("--cluster needs a secret in " + SECRET
                    + ", the same on all nodes. Make one with: openssl rand -base64 24");
        try {
            return new NodeOptions(
                    new ClusterOptions(
                            brokers,
                            Objects.requireNonNullElse(name, ClusterOptions.DEFAULT_NAME),
                            new Secret(secret),
                            clientProperties()),
                    nodeName);
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private Map<String, String> clientProperties() throws IOException {
        var properties = new Properties();
        // A byte order mark would become part of the first name, and Kafka ignores names that it does not know.
        if (config != null)
            properties.load(new StringReader(Files.readString(config).replaceFirst("^\uFEFF", "")));
        return properties.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, properties::getProperty));
    }
}
