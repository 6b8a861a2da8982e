package dev.millrace.kafka.nifi1;

import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.kafka.HostPartitions;
import dev.millrace.kafka.Kafka3ConnectionService;
import dev.millrace.kafka.KafkaConnectionService;
import dev.millrace.kafka.Security;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * @param servers Brokers to ask for the rest of the cluster, as host:port with commas between.
 * @param dynamic Any property of Kafka's client, under its own name. On a consumer, partitions.HOSTNAME lists the
 *     partitions that the machine of that name reads.
 */
@Unsupported(
        value = {"Kerberos Credentials Service", "kerberos-credentials-service"},
        advice = Security.KERBEROS_ADVICE)
@Unsupported(
        value = {"Kerberos Principal", "sasl.kerberos.principal"},
        advice = Security.KERBEROS_ADVICE)
@Unsupported(
        value = {"Kerberos Keytab", "sasl.kerberos.keytab"},
        advice = Security.KERBEROS_ADVICE)
public record ClusterSettings(
        @Property(
                value = "Bootstrap Servers",
                nifi23 = "bootstrap.servers",
                formerly = "Kafka Brokers",
                environment = true)
        @Default("localhost:9092")
        String servers,

        @Include Security security,
        @Dynamic(environment = true) SequencedMap<String, String> dynamic) {

    private static final Duration DELIVERY_TIMEOUT = Duration.ofMinutes(1);

    KafkaConnectionService forConsumer(boolean committedOnly, int maxPollRecords, Duration timeout) {
        var isolation = committedOnly
                ? Kafka3ConnectionService.Isolation.READ_COMMITTED
                : Kafka3ConnectionService.Isolation.READ_UNCOMMITTED;
        var clientProperties = new LinkedHashMap<>(dynamic);
        clientProperties.keySet().removeIf(name -> name.startsWith(HostPartitions.PREFIX));
        // The waits are those of the producer of dead letters.
        Duration wait = Duration.ofSeconds(5);
        return new Kafka3ConnectionService(new Kafka3ConnectionService.Settings(
                servers, security, isolation, maxPollRecords, timeout, wait, wait, clientProperties));
    }

    KafkaConnectionService forProducer(Duration metadataWait, Duration acknowledgementWait) {
        return new Kafka3ConnectionService(new Kafka3ConnectionService.Settings(
                servers,
                security,
                Kafka3ConnectionService.Isolation.READ_COMMITTED,
                1,
                DELIVERY_TIMEOUT,
                metadataWait,
                acknowledgementWait,
                dynamic));
    }
}
