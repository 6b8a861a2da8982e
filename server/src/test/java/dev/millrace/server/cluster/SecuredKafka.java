package dev.millrace.server.cluster;

import dev.millrace.api.setting.Secret;
import dev.millrace.broker.LocalKafka;
import dev.millrace.cluster.ClusterOptions;
import dev.millrace.server.access.SelfSigned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A broker that takes nodes only over TLS, with a password, and lets them do only what has been granted. */
final class SecuredKafka implements AutoCloseable {
    private static final String PASSWORD = "open-sesame";
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    /** The table of ACLs in docs/cluster.md. */
    enum Grant {
        CREATE_TOPIC(ResourceType.TOPIC, AclOperation.CREATE),
        READ_TOPIC(ResourceType.TOPIC, AclOperation.READ),
        WRITE_TOPIC(ResourceType.TOPIC, AclOperation.WRITE),
        DELETE_RECORDS(ResourceType.TOPIC, AclOperation.DELETE),
        READ_GROUP(ResourceType.GROUP, AclOperation.READ),
        WRITE_TRANSACTION(ResourceType.TRANSACTIONAL_ID, AclOperation.WRITE);

        private final ResourceType resource;
        private final AclOperation operation;

        Grant(ResourceType resource, AclOperation operation) {
            this.resource = resource;
            this.operation = operation;
        }
    }

    private final LocalKafka kafka;
    private final Path tls;

    SecuredKafka(Path folder) throws IOException {
        tls = Files.createDirectories(folder).resolve("tls");
        SelfSigned.in(tls, "127.0.0.1", Instant.now());
        kafka = LocalKafka.in(folder)
                .listener("NODES", "SASL_SSL")
                .setting("sasl.enabled.mechanisms", "PLAIN")
                .setting("listener.name.nodes.plain.sasl.jaas.config", LOGIN + "user_node=\"" + PASSWORD + "\";")
                .setting("listener.name.nodes.ssl.keystore.type", "PEM")
                .setting(
                        "listener.name.nodes.ssl.keystore.location",
                        tls.resolve("server.pem").toString())
                .setting("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
                // That is the broker itself, and this class.
                .setting("super.users", "User:ANONYMOUS")
                // Nodes that start a step together then share its queue from the first FlowFile on.
                .setting("group.initial.rebalance.delay.ms", "2000")
                .start();
    }

    void grant(String cluster, Set<Grant> grants) throws Exception {
        List<AclBinding> bindings = grants.stream()
                .map(grant -> new AclBinding(
                        new ResourcePattern(grant.resource, cluster + ".", PatternType.PREFIXED),
                        new AccessControlEntry("User:node", "*", grant.operation, AclPermissionType.ALLOW)))
                .toList();
        try (Admin admin = kafka.admin()) {
            admin.createAcls(bindings).all().get();
            // The broker hears of them a moment after the controller.
            for (AclBinding binding : bindings)
                ClusterTest.await(() ->
                        !admin.describeAcls(binding.toFilter()).values().get().isEmpty());
        }
    }

    /** @param changes to the client properties that work */
    ClusterOptions options(String cluster, String secret, Map<String, String> changes) {
        var properties = new HashMap<>(Map.of(
                "security.protocol", "SASL_SSL",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", LOGIN + "username=node password=" + PASSWORD + ";",
                "ssl.truststore.type", "PEM",
                "ssl.truststore.location", tls.resolve("certificate.pem").toString()));
        properties.putAll(changes);
        return new ClusterOptions(kafka.bootstrapServers("NODES"), cluster, new Secret(secret), properties);
    }

    @Override
    public void close() {
        kafka.close();
    }
}
