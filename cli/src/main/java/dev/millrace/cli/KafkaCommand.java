package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.broker.LocalKafka;
import dev.millrace.broker.registry.LocalRegistry;
import java.io.IOException;
import java.net.BindException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "kafka",
        description = "Runs real Kafka brokers and a schema registry on this machine, for development.")
final class KafkaCommand implements Callable<Integer> {
    private static final int MAX_BROKERS = 9;
    private static final int MAX_PORT = 65_535;
    private static final int USUAL_REGISTRY_PORT = 8081;
    private static final Duration WATCH = Duration.ofMillis(200);
    private static final Pattern TOPIC =
            Pattern.compile("(?!\\.\\.?:)([\\w.-]{1,249}):([1-9]\\d{0,3})(?::([1-9]\\d{0,3}))?");

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = "--brokers",
            paramLabel = "N",
            description = "How many brokers to run (default: 1). With 3, topics have 3 replicas.")
    int brokers = 1;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The first broker's port; the others follow it (default: 9092). 0 takes free ones.")
    int port = 9092;

    @Option(
            names = "--registry-port",
            paramLabel = "N",
            description = "The registry's port (default: 8081, or a free one if that is in use).")
    @Nullable
    Integer registryPort;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Keeps messages and schemas for the next start. Without it, they are deleted at the end.")
    @Nullable
    Path data;

    @Option(
            names = "--topic",
            paramLabel = "NAME:PARTITIONS[:REPLICAS]",
            description = "Makes a topic, unless it exists.")
    List<String> topics = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkRange("--brokers", brokers, 1, MAX_BROKERS);
        checkRange("--port", port, 0, MAX_PORT + 1 - brokers);
        if (registryPort != null) checkRange("--registry-port", registryPort, 0, MAX_PORT);
        List<NewTopic> wanted = topics.stream().map(this::topic).toList();
        if (data != null) return run(data, wanted);
        try (var folder = TemporaryFolder.create("kafka")) {
            return run(folder.path(), wanted);
        }
    }

    private int run(Path folder, List<NewTopic> wanted) throws IOException, InterruptedException {
        var terminal = Terminal.of(requireNonNull(spec).commandLine());
        CompletableFuture<?> stop = Shutdown.requested();
        terminal.print("Starting " + (brokers == 1 ? "a Kafka broker" : brokers + " Kafka brokers") + " ...");
        try (LocalKafka kafka = LocalKafka.in(folder).nodes(brokers).port(port).start();
                LocalRegistry registry = registry(kafka)) {
            for (NewTopic topic : wanted) {
                int partitions = kafka.createTopic(topic);
                if (partitions != topic.numPartitions())
                    terminal.warn("The topic " + topic.name() + " exists with a partition count of " + partitions
                            + ", and is left so.");
            }
            terminal.print("Brokers:          " + kafka.bootstrapServers());
            terminal.print("Schema registry:  " + registry.url());
            terminal.print("Data:             " + folder + (data == null ? " (deleted at the end)" : ""));
            terminal.print("Ready. Press Ctrl-C to stop.");
            watch(kafka, stop, terminal);
            return 0;
        } catch (IOException e) {
            // Ctrl-C reaches the brokers too, which may end first.
            if (stop.isDone()) return 0;
            throw e;
        }
    }

    /** Goes on while any broker runs, since killing one is how failover is tried out. */
    private void watch(LocalKafka kafka, CompletableFuture<?> stop, Terminal terminal)
            throws IOException, InterruptedException {
        var ended = new HashSet<String>();
        while (ended.size() < brokers) {
            List<String> deaths = kafka.deaths();
            Thread.sleep(WATCH);
            if (stop.isDone()) return;
            deaths.stream().filter(ended::add).forEach(terminal::warn);
        }
        throw new IOException("No broker is left.");
    }

    private LocalRegistry registry(LocalKafka kafka) throws IOException {
        if (registryPort != null) return new LocalRegistry(kafka, registryPort);
        try {
            return new LocalRegistry(kafka, USUAL_REGISTRY_PORT);
        } catch (BindException inUse) {
            return new LocalRegistry(kafka, 0);
        }
    }

    private NewTopic topic(String text) {
        Matcher parts = TOPIC.matcher(text);
        if (!parts.matches()) {
            throw new Refusal(
                    "--topic is \"" + text + "\". Write NAME:PARTITIONS or NAME:PARTITIONS:REPLICAS, such as orders:4."
                            + " A name has letters, digits, dots, hyphens and underscores.");
        }
        Optional<Short> replicas = Optional.ofNullable(parts.group(3)).map(Short::valueOf);
        if (replicas.isPresent() && replicas.get() > brokers)
            throw new Refusal("--topic " + text + " has more replicas than there are brokers. Add --brokers "
                    + replicas.get() + ", or ask for fewer.");
        return new NewTopic(parts.group(1), Optional.of(Integer.valueOf(parts.group(2))), replicas);
    }

    private static void checkRange(String option, int value, int least, int most) {
        if (value < least || value > most)
            throw new Refusal(option + " is " + value + ". Give " + least + " to " + most + ".");
    }
}
