package dev.millrace.engine;

import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.engine.cluster.Cluster;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How an engine runs.
 *
 * @param memoryBudget the bytes of FlowFiles that may be on the heap; beyond it they spill and sources wait
 * @param feeds sources for the root group's input ports, by name; they send to {@link #PORT}
 * @param drains sinks for the root group's output ports, by name; without one, data stays in the port's queue
 * @param cluster null for a node on its own, where a balanced connection is an ordinary one and every step runs
 */
public record EngineOptions(
        Path dataFolder,
        Clock clock,
        Listener listener,
        long memoryBudget,
        Map<String, Source<?>> feeds,
        Map<String, Sink<?>> drains,
        Set<TestSwitch> switches,
        @Nullable Cluster cluster) {

    /** The one route of a port or a funnel. */
    public static final Route PORT = new Route("");

    /** Hears from the engine, on any thread. */
    public interface Listener {
        void bulletin(Bulletin bulletin);

        /** What a step such as LogAttribute wrote, from info up. */
        default void log(Bulletin line) {}

        /** A bulletin that {@link #log} has had as a line. A listener that prints both passes over it. */
        default void loggedBulletin(Bulletin bulletin) {
            bulletin(bulletin);
        }

        /** A stateless run can do nothing until this time. A test that has stopped the clock must move it on. */
        default void pausing(Instant until) {}
    }

    /** Ways to make the engine worse, so that tests can compare. */
    public enum TestSwitch {
        /** Data rests at every connection, and so is printed at every step. */
        UNOPTIMIZED,
        /** Every call gets one FlowFile. */
        SINGLE_BATCHES,
        /** The journal is not synced. */
        UNSYNCED
    }

    public static EngineOptions of(Path dataFolder, Listener listener) {
        long budget = Math.min(Runtime.getRuntime().maxMemory() / 4, 1L << 30);
        return new EngineOptions(
                dataFolder, Clock.system(ZoneId.systemDefault()), listener, budget, Map.of(), Map.of(), Set.of(), null);
    }

    public EngineOptions withDataFolder(Path other) {
        return new EngineOptions(other, clock, listener, memoryBudget, feeds, drains, switches, cluster);
    }

    public EngineOptions withClock(Clock other) {
        return new EngineOptions(dataFolder, other, listener, memoryBudget, feeds, drains, switches, cluster);
    }

    public EngineOptions withMemoryBudget(long bytes) {
        return new EngineOptions(dataFolder, clock, listener, bytes, feeds, drains, switches, cluster);
    }

    public EngineOptions withPorts(Map<String, Source<?>> newFeeds, Map<String, Sink<?>> newDrains) {
        return new EngineOptions(dataFolder, clock, listener, memoryBudget, newFeeds, newDrains, switches, cluster);
    }

    public EngineOptions withCluster(Cluster joined) {
        return new EngineOptions(dataFolder, clock, listener, memoryBudget, feeds, drains, switches, joined);
    }

    public EngineOptions withSwitches(Set<TestSwitch> on) {
        return new EngineOptions(dataFolder, clock, listener, memoryBudget, feeds, drains, on, cluster);
    }
}
