package dev.millrace.cluster;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Status;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** An engine in a cluster, with a source that lists numbers and a step that notes what this node works on. */
final class TestNode implements AutoCloseable {
    static final Secret SECRET = new Secret("sixteen characters or more");
    static final AtomicInteger LISTABLE = new AtomicInteger();
    static final Queue<Worked> WORKED = new ConcurrentLinkedQueue<>();

    final KafkaCluster cluster;
    final Engine engine;
    final List<String> warnings = new CopyOnWriteArrayList<>();

    record Worked(String nodeId, String number, String key, long size, long checksum) {}

    public record Size(@Property("Size") @Default("0") int bytes) {}

    /** Lists the numbers below {@link #LISTABLE}, and keeps in its state how far it has come. */
    public record Lister(Size settings) implements Source<Integer> {
        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public boolean primaryOnly() {
            return true;
        }

        @Override
        public Integer poll(Output out) {
            int from = Integer.parseInt(out.state().getOrDefault("next", "0"));
            int to = Math.min(LISTABLE.get(), from + 500);
            if (from >= to) return null;
            for (int number = from; number < to; number++) {
                FlowFile file = out.create(Content.of(content(number, settings.bytes())));
                out.send(Route.SUCCESS, file.with("number", "" + number).with("key", "key é" + number % 50));
            }
            out.state().put("next", "" + to);
            return to;
        }
    }

    public static final class Ticker implements Source<Boolean> {
        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public Boolean poll(Output out) {
            FlowFile file = out.create(Bytes.EMPTY);
            out.send(Route.SUCCESS, file.with("number", file.attribute("schedule.time")));
            return true;
        }
    }

    public static final class Worker implements Processor {
        private String nodeId;

        @Override
        public void start(Context context) {
            nodeId = context.nodeId();
        }

        @Override
        public Set<Route> routes() {
            return Set.of();
        }

        @Override
        public Purity purity() {
            return Purity.EFFECT;
        }

        @Override
        public void process(List<FlowFile> batch, Output out) throws IOException {
            for (FlowFile file : batch) {
                byte[] content = file.content().bytes().toArray();
                WORKED.add(new Worked(
                        nodeId, file.attribute("number"), file.attribute("key"), content.length, checksum(content)));
                out.drop(file);
            }
        }
    }

    TestNode(ClusterOptions options, Path folder, Group root, String... stopped) throws IOException {
        var planner = new Planner(
                Catalog.load(getClass().getClassLoader()).with(Lister.class, Ticker.class, Worker.class),
                Clock.systemUTC());
        cluster = new KafkaCluster(options, warnings::add);
        engine = new Engine(
                planner.plan(Flow.of(root)),
                EngineOptions.of(
                                Files.createTempDirectory(folder, "node"),
                                bulletin -> warnings.add(bulletin.toString()))
                        .withCluster(cluster));
        cluster.connect().join();
        cluster.join(engine);
        engine.open();
        engine.startSteps(Stream.of("List", "Work")
                .filter(id -> !List.of(stopped).contains(id))
                .toList());
    }

    static byte[] content(int number, int size) {
        byte[] content = new byte[size];
        new Random(number).nextBytes(content);
        return content;
    }

    static long checksum(byte[] content) {
        var sum = new CRC32C();
        sum.update(content);
        return sum.getValue();
    }

    Status.Step step(String id) {
        return engine.status().steps().stream()
                .filter(step -> step.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() throws IOException {
        engine.close();
        cluster.close();
    }
}
