package dev.millrace.broker;

import com.yammer.metrics.core.Gauge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;

/**
 * Keeps a lone node that was killed clear of KAFKA-20734. At its next start it would finish its transactions as the
 * leader that it was, until its own controller fences that last life. Kafka then takes the leaderless partitions for
 * deleted ones and drops their markers, so that the transactions stay open in them for good.
 */
final class LastLife {
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private LastLife() {}

    /** Runs the controller alone until it has fenced the broker. Does nothing for any other node. */
    static void fence(Properties node) throws InterruptedException {
        Path data = Path.of(node.getProperty("log.dirs"));
        boolean isLone = !node.getProperty("controller.quorum.voters").contains(",");
        boolean wasKilled =
                Files.exists(data.resolve("meta.properties")) && !Files.exists(data.resolve(".kafka_cleanshutdown"));
        if (!isLone || !wasKilled) return;

        var controller = new KafkaRaftServer(KafkaConfig.fromProps(asController(node), false), Time.SYSTEM);
        controller.startup();
        // A broker that was killed before it registered is never counted.
        Instant deadline = Instant.now().plus(LIMIT);
        while (!isBrokerFenced() && Instant.now().isBefore(deadline)) Thread.sleep(20);
        controller.shutdown();
        controller.awaitShutdown();
    }

    private static Properties asController(Properties node) {
        String address = node.getProperty("controller.quorum.voters").replaceFirst(".*@", "");
        var config = new Properties();
        config.putAll(node);
        config.put("process.roles", "controller");
        config.put("listeners", node.getProperty("controller.listener.names") + "://" + address);
        config.remove("advertised.listeners");
        config.put("broker.session.timeout.ms", "100");
        config.put("broker.heartbeat.interval.ms", "50");
        return config;
    }

    private static boolean isBrokerFenced() {
        return KafkaYammerMetrics.defaultRegistry().allMetrics().entrySet().stream()
                .anyMatch(metric -> metric.getKey().getName().equals("FencedBrokerCount")
                        && metric.getValue() instanceof Gauge<?> gauge
                        && gauge.value().equals(1));
    }
}
