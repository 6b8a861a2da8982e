package dev.millrace.engine.run;

import dev.millrace.api.Service;
import dev.millrace.api.SharedMap;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.cluster.SharedTable;
import dev.millrace.engine.provenance.ProvenanceLog;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.DataFolder;
import dev.millrace.engine.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;

/** What all runs of one engine share. */
public final class Facilities implements Closeable {
    static final int CORES = Runtime.getRuntime().availableProcessors();

    final EngineOptions options;
    final DataFolder folder;
    final Memory memory;
    final Progress progress = new Progress();
    final Map<String, Long> counters = new ConcurrentHashMap<>();
    volatile List<Service> services = List.of();

    /** Platform threads, since steps block in libraries and keep buffers per thread. Lanes bound their number. */
    final ExecutorService workers = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("millrace-run-", 1).factory());

    /** Ends stateless runs that take too long. Its thread starts at first use. */
    final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("millrace-timer").factory());

    private final Map<String, Station> stations = new ConcurrentHashMap<>();
    private final Map<String, SharedMap> sharedMaps = new ConcurrentHashMap<>();
    private final AtomicLong sharedWrites = new AtomicLong();
    private final Store store;
    private final ProvenanceLog provenance;
    private final BulletinBoard bulletins;
    private final CompletableFuture<String> gaveUp = new CompletableFuture<>();
    private final CompletableFuture<Throwable> fatal = new CompletableFuture<>();

    public Facilities(EngineOptions options) throws IOException {
        this.options = options;
        timer.setRemoveOnCancelPolicy(true);
        this.memory = new Memory(options.memoryBudget());
        this.bulletins = new BulletinBoard(options.clock(), options.listener());
        this.folder = DataFolder.open(options.dataFolder());
        try {
            this.store = new Store(folder, !isOn(EngineOptions.TestSwitch.UNSYNCED));
            this.provenance = new ProvenanceLog(folder, options.clock());
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    public Store store() {
        return store;
    }

    public ProvenanceLog provenance() {
        return provenance;
    }

    public BulletinBoard bulletins() {
        return bulletins;
    }

    public CompletableFuture<String> gaveUp() {
        return gaveUp;
    }

    public CompletableFuture<Throwable> fatal() {
        return fatal;
    }

    /** A removed step keeps its station, since an edit can be undone and the journal keeps its state too. */
    Station station(String stepId) {
        return stations.computeIfAbsent(stepId, id -> new Station(this, id));
    }

    public String nodeId() {
        return folder.nodeId();
    }

    SharedMap shared(String name) {
        Cluster cluster = options.cluster();
        if (cluster != null) return cluster.shared(name);
        return sharedMaps.computeIfAbsent(
                name,
                first -> new SharedTable(name, store::state, changes -> {
                    var commit = new Commit();
                    changes.forEach(change -> commit.setState(
                            change.componentId(), change.key(), change.value(), sharedWrites.incrementAndGet()));
                    store.commit(commit);
                }));
    }

    public void resetCounter(String name) {
        counters.replace(name, 0L);
    }

    long now() {
        return options.clock().millis();
    }

    boolean isOn(EngineOptions.TestSwitch testSwitch) {
        return options.switches().contains(testSwitch);
    }

    @Override
    public void close() throws IOException {
        workers.shutdown();
        timer.shutdownNow();
        try (folder;
                store;
                provenance) {
            bulletins.flush();
        }
    }
}
