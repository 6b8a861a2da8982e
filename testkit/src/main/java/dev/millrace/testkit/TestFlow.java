package dev.millrace.testkit;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.PortInput;
import dev.millrace.engine.Status;
import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A flow on the real engine, in a temporary data folder. The root group's input ports can be fed, and what reaches its
 * output ports is collected. Steps and queues are named by their ids.
 */
public final class TestFlow implements AutoCloseable {
    private static final Duration GIVE_UP = Duration.ofSeconds(Long.getLong("millrace.test.seconds", 60));

    private final Flow flow;
    private final Map<String, PortInput> feeds = new HashMap<>();
    private final Map<String, Collector> collectors = new HashMap<>();
    private final List<Bulletin> bulletins = new CopyOnWriteArrayList<>();
    private final List<Bulletin> logs = new CopyOnWriteArrayList<>();
    private final Path dataFolder;
    private Catalog catalog = Catalog.load(Thread.currentThread().getContextClassLoader());
    private EngineOptions options;
    private @Nullable Engine engine;

    private TestFlow(Flow flow) throws IOException {
        this.flow = flow;
        this.dataFolder = Files.createTempDirectory("millrace-test");
        for (Port port : flow.root().all(Port.class)) {
            if (port.direction() == Port.Direction.INPUT) feeds.put(port.name(), new PortInput());
            else collectors.put(port.name(), new Collector());
        }
        var listener = new EngineOptions.Listener() {
            @Override
            public void bulletin(Bulletin bulletin) {
                bulletins.add(bulletin);
            }

            @Override
            public void log(Bulletin line) {
                logs.add(line);
            }
        };
        this.options = EngineOptions.of(dataFolder, listener).withPorts(Map.copyOf(feeds), Map.copyOf(collectors));
    }

    public static TestFlow of(Flow flow) {
        try {
            return new TestFlow(flow);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TestFlow of(Group root) {
        return of(Flow.of(root));
    }

    /** Lets the flow name these classes, which need no annotation, by their simple names. */
    public TestFlow withComponents(Class<?>... classes) {
        catalog = catalog.with(classes);
        return this;
    }

    /** Changes the engine's options for the next start: its clock, memory budget or test switches. */
    public TestFlow withOptions(UnaryOperator<EngineOptions> change) {
        options = change.apply(options);
        return this;
    }

    /** Starts the flow, or stops it and starts it anew on the same data, leaving these steps stopped. */
    public TestFlow start(String... stopped) {
        stop();
        try {
            engine = new Engine(new Planner(catalog, options.clock()).plan(flow), options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        engine.start(Set.of(stopped));
        return this;
    }

    /** Finishes the runs in hand and closes the engine, keeping its data. */
    public void stop() {
        try {
            if (engine != null) engine.close();
            engine = null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends FlowFiles to an input port, as one batch. */
    public TestFlow feed(String port, FlowFile... files) {
        return feed(port, List.of(files));
    }

    public TestFlow feed(String port, List<FlowFile> files) {
        var unused = requireNonNull(feeds.get(port), () -> "The flow has no input port " + port)
                .send(files);
        return this;
    }

    /** Waits until the sources are dry and all data has left, and fails if any is stuck. */
    public TestFlow finish() {
        List<String> stuck = awaitIdle(Duration.ofSeconds(5));
        if (!stuck.isEmpty()) throw new AssertionError("Data is stuck: " + stuck + "\nBulletins: " + bulletins);
        return this;
    }

    /** Waits until nothing can move, and returns what is stuck. See {@link Engine#awaitIdle}. */
    public List<String> awaitIdle(Duration patience) {
        Engine running = engine();
        try (ExecutorService watcher = Executors.newSingleThreadExecutor()) {
            Future<List<String>> idle = watcher.submit(() -> running.awaitIdle(patience));
            try {
                await("the flow is idle", idle::isDone);
                return idle.resultNow();
            } finally {
                idle.cancel(true);
            }
        }
    }

    /** Waits for something that is bound to happen, and fails with the flow's state if it does not. */
    public void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + GIVE_UP.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError(
                        "Gave up waiting until " + what + ".\n" + engine().status() + "\n" + bulletins);
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** What has reached an output port so far, in order, with its content in memory. */
    public List<FlowFile> at(String port) {
        return requireNonNull(collectors.get(port), () -> "The flow has no output port " + port)
                .files();
    }

    public List<String> texts(String port) {
        return at(port).stream().map(Samples::text).toList();
    }

    /** How many FlowFiles a connection's queue holds. */
    public long queued(String connection) {
        return engine().status().queues().stream()
                .filter(queue -> queue.id().equals(connection))
                .mapToLong(Status.Queue::count)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The flow has no queue " + connection));
    }

    public List<String> bulletins() {
        return bulletins.stream().map(Bulletin::toString).toList();
    }

    /** What steps such as LogAttribute wrote. */
    public List<Bulletin> logs() {
        return List.copyOf(logs);
    }

    public List<Event> provenance() {
        var events = new ArrayList<Event>();
        try {
            engine().provenance().read(events::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return events;
    }

    public Engine engine() {
        return requireNonNull(engine, "The flow is not started");
    }

    public Path dataFolder() {
        return dataFolder;
    }

    @Override
    public void close() {
        stop();
        try (Stream<Path> files = Files.walk(dataFolder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
