package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.engine.store.DataFolderException;
import dev.millrace.engine.store.Rested;
import dev.millrace.engine.store.Store;
import dev.millrace.engine.store.StoredQueue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a stored queue's FlowFiles. Only a window at its head is in memory; prioritizers and penalties apply within
 * that. What is taken stays in the store until a commit consumes it.
 */
final class FlowQueue {
    /** As many as NiFi keeps unswapped, and so as far as its prioritizers see. */
    private static final int WINDOW = 20_000;

    private static final long WINDOW_CONTENT = 4 << 20;

    /** Stands in for content that was let go, to be read again when the FlowFile is taken. */
    private static final Content SHED = Bytes.of(new byte[0]);

    final StoredQueue stored;

    private final Store store;
    private final boolean prioritized;
    private final Queue<Rested> ready;
    private final Queue<Rested> penalized = new PriorityQueue<>(Comparator.comparingLong(Rested::availableAt));
    private final AtomicLong promised = new AtomicLong();
    private long cursor;
    private long windowContent;
    private volatile long penalizedCount;
    private volatile long binnedCount;
    private volatile long binnedBytes;

    private volatile @Nullable Head head;

    private record Head(long position, Instant queuedAt) {}

    FlowQueue(Store store, StoredQueue stored, @Nullable Comparator<FlowFile> priority) {
        this.store = store;
        this.stored = stored;
        this.prioritized = priority != null;
        Comparator<Rested> arrival = Comparator.comparingLong(Rested::position);
        this.ready = new PriorityQueue<>(
                priority == null
                        ? arrival
                        : Comparator.comparing(Rested::file, priority).thenComparing(arrival));
    }

    long count() {
        return stored.count();
    }

    /** When the FlowFile that has waited longest was queued; null if there is none, or it cannot be read just now. */
    @Nullable
    Instant oldest() {
        long position = store.head(stored);
        Head known = head;
        try {
            if (known == null || known.position() != position) {
                List<Rested> page = store.read(stored, position);
                if (page.isEmpty()) return null;
                known = new Head(position, Instant.ofEpochMilli(page.getFirst().queuedAt()));
                head = known;
            }
            return known.queuedAt();
        } catch (OutageException | DataFolderException reportedByItsLane) {
            return null;
        }
    }

    /** Whether new data must queue up behind what is here. It may overtake what is penalized. */
    boolean hasBacklog() {
        // In this order: a run withdraws its promise only after its commit.
        return promised.get() > 0 || stored.count() > penalizedCount;
    }

    /** Counts FlowFiles that a run has decided to rest here, until it commits. */
    void promise(long count) {
        promised.addAndGet(count);
    }

    /** What counts towards back pressure. Bins do not, or one larger than the threshold could never fill. */
    long pressureCount() {
        return promised.get() + stored.count() - binnedCount;
    }

    long pressureBytes() {
        return stored.bytes() - binnedBytes;
    }

    long penalizedCount() {
        return penalizedCount;
    }

    long binnedCount() {
        return binnedCount;
    }

    synchronized void binned(long count, long bytes) {
        binnedCount += count;
        binnedBytes += bytes;
    }

    /** Takes what is available, up to the limits. */
    synchronized List<Rested> take(long maxCount, long maxBytes, long now) {
        while (!penalized.isEmpty() && penalized.element().availableAt() <= now) ready.add(penalized.remove());
        var taken = new ArrayList<Rested>();
        try {
            if (prioritized) fill(WINDOW, now);
            for (long bytes = 0;
                    taken.size() < maxCount && bytes < maxBytes;
                    bytes += taken.getLast().size()) {
                if (ready.isEmpty()) fill(1, now);
                if (ready.isEmpty()) break;
                taken.add(leaveWindow(ready.remove()));
            }
            return withContent(taken);
        } catch (RuntimeException e) {
            giveBack(taken);
            throw e;
        } finally {
            penalizedCount = penalized.size();
        }
    }

    /** Takes those in the window that match, penalized or not, and perhaps without their content. */
    synchronized List<Rested> takeIf(Predicate<FlowFile> wanted) {
        fill(WINDOW, Long.MIN_VALUE);
        var taken = new ArrayList<Rested>();
        Predicate<Rested> take = entry -> wanted.test(entry.file()) && taken.add(leaveWindow(entry));
        ready.removeIf(take);
        penalized.removeIf(take);
        penalizedCount = penalized.size();
        return taken;
    }

    /** Puts FlowFiles back where they were. */
    synchronized void giveBack(List<Rested> entries) {
        for (Rested entry : entries) ready.add(enterWindow(entry));
    }

    /** Offers everything again. Nothing may be in a run. */
    synchronized void rewind() {
        ready.clear();
        penalized.clear();
        cursor = windowContent = penalizedCount = binnedCount = binnedBytes = 0;
    }

    /** When the next penalty ends. */
    synchronized long nextAvailable() {
        return penalized.isEmpty() ? Signal.NEVER : penalized.element().availableAt();
    }

    private void fill(int wanted, long now) {
        while (ready.size() < wanted && ready.size() + penalized.size() < WINDOW) {
            List<Rested> page = store.read(stored, cursor);
            if (page.isEmpty()) return;
            cursor = page.getLast().position() + 1;
            for (Rested entry : page) {
                (entry.availableAt() > Math.max(0, now) ? penalized : ready).add(enterWindow(entry));
            }
        }
    }

    private Rested enterWindow(Rested entry) {
        boolean sheds = windowContent > WINDOW_CONTENT && heapContent(entry) > 1024;
        Rested kept = sheds ? entry.withFile(entry.file().withContent(SHED)) : entry;
        windowContent += heapContent(kept);
        return kept;
    }

    private Rested leaveWindow(Rested entry) {
        windowContent -= heapContent(entry);
        return entry;
    }

    private List<Rested> withContent(List<Rested> entries) {
        var page = new HashMap<Long, Rested>();
        entries.replaceAll(entry -> {
            if (!SHED.equals(entry.file().content())) return entry;
            if (!page.containsKey(entry.position())) {
                page.clear();
                store.read(stored, entry.position()).forEach(read -> page.put(read.position(), read));
            }
            return requireNonNull(page.get(entry.position()));
        });
        return entries;
    }

    private static long heapContent(Rested entry) {
        Content content = entry.file().content();
        return content.inMemory() ? content.size() : 0;
    }
}
