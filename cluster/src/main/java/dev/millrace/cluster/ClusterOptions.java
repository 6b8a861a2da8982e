package dev.millrace.cluster;

import dev.millrace.api.setting.Secret;
import java.util.Map;

/**
 * Which cluster a node belongs to.
 *
 * @param name tells apart the clusters that share one Kafka; it begins the name of every topic and group
 * @param clientProperties for all of Kafka's clients, such as TLS and SASL
 */
public record ClusterOptions(String brokers, String name, Secret secret, Map<String, String> clientProperties) {
    public static final String DEFAULT_NAME = "millrace";
    private static final int SHORTEST_SECRET = 16;

    /** @throws IllegalArgumentException with a message for users */
    public ClusterOptions {
        // Without dots, so that no cluster's topics begin with the prefix of another.
        if (!name.matches("[A-Za-z0-9-]{1,100}"))
            throw new IllegalArgumentException(
                    "\"" + name + "\" cannot name a cluster. Use letters, digits and hyphens.");
        if (secret.reveal().length() < SHORTEST_SECRET) {
            throw new IllegalArgumentException("The cluster's secret must have at least " + SHORTEST_SECRET
                    + " characters. Make one with: openssl rand -base64 24");
        }
        clientProperties = Map.copyOf(clientProperties);
    }

    @Override
    public String toString() {
        return name + " at " + brokers;
    }
}
