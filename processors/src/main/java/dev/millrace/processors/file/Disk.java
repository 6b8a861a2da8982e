package dev.millrace.processors.file;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** What one PutFile keeps between batches: its I/O threads, and the folders that it has made ready. */
final class Disk implements AutoCloseable {
    /** A disk serves the syncs that wait together with one flush. More threads than this gained nothing. */
    private static final int THREADS = 32;

    private static final int FOLDERS_REMEMBERED = 10_000;

    private final Context context;
    private final TemporaryNames temporaryNames;
    private final ThreadPoolExecutor threads;
    private final Set<Path> familiar = ConcurrentHashMap.newKeySet();

    interface Job<T> {
        void run(T item) throws IOException;
    }

    Disk(Context context) {
        this.context = context;
        temporaryNames = new TemporaryNames(context);
        var factory = Thread.ofPlatform().daemon().name("millrace-sync-", 1).factory();
        threads = new ThreadPoolExecutor(THREADS, THREADS, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
        threads.allowCoreThreadTimeOut(true);
    }

    Context context() {
        return context;
    }

    Path temporaryIn(Path folder) {
        return temporaryNames.next(folder);
    }

    /** Creates a folder and any missing parents. */
    void create(Path folder, FileMetadata metadata) throws IOException {
        familiar.remove(folder);
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(parent)) create(parent, metadata);
        try {
            metadata.createFolder(folder, context);
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) throw e;
        }
    }

    /** Clears away what a crash left in a folder, the first time that it is used. */
    void tidy(Path folder) throws IOException {
        if (!familiar.contains(folder) && Files.isReadable(folder)) temporaryNames.removeLeftovers(folder);
    }

    /**
     * Makes the folders' entries durable. The first time, so are their parents': whoever created a folder, a moment ago
     * or just before a crash, may not have synced them.
     */
    void syncFolders(Set<Path> folders) {
        var all = new HashSet<>(folders);
        for (Path folder : folders) {
            if (familiar.contains(folder)) continue;
            for (Path parent = folder.getParent(); parent != null; parent = parent.getParent()) {
                if (!all.contains(parent) && Files.isWritable(parent)) all.add(parent);
            }
        }
        await(sideBySide(List.copyOf(all), Disk::syncFolder, Function.identity()));
        if (familiar.size() > FOLDERS_REMEMBERED) familiar.clear();
        familiar.addAll(folders);
    }

    private static void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            // Windows and write-only folders cannot be opened, and some network file systems have no such sync.
            boolean impossible = e instanceof AccessDeniedException || "Invalid argument".equals(e.getMessage());
            if (!impossible) throw e;
        }
    }

    /** Starts a job for each item. The result completes when all have ended, with an outage if any failed. */
    <T> CompletableFuture<Void> sideBySide(List<T> items, Job<T> job, Function<T, Path> place) {
        var next = new AtomicInteger();
        Runnable worker = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                try {
                    job.run(items.get(i));
                } catch (IOException e) {
                    throw FileErrors.outage(place.apply(items.get(i)), e);
                }
            }
        };
        var workers = new CompletableFuture<?>[Math.min(THREADS, items.size())];
        Arrays.setAll(workers, unused -> CompletableFuture.runAsync(worker, threads));
        return CompletableFuture.allOf(workers);
    }

    static void await(CompletableFuture<Void> jobs) {
        try {
            jobs.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof OutageException outage ? outage : e;
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
