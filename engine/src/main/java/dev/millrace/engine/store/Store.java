package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import dev.millrace.api.OutageException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The durable queues and component state of one data folder. Any thread may use it. */
public final class Store implements Closeable {
    /** Versions only order the commits that are on their way at once, so those of keys long untouched can go. */
    private static final int MOST_STATE_VERSIONS = 100_000;

    private final Lock lock = new ReentrantLock();
    private final Ledger ledger = new Ledger();
    private final SequencedMap<List<String>, Long> stateVersions = new LinkedHashMap<>(16, 0.75f, true);
    private final Segments segments;
    private final boolean syncs;
    private Journal journal;
    private volatile @Nullable DataFolderException broken;

    /**
     * Opens the store and recovers what it held.
     *
     * @param syncs false only in tests, to show that they notice
     */
    public Store(DataFolder folder, boolean syncs) throws IOException {
        this.syncs = syncs;
        segments = new Segments(folder.path().resolve("journal"));
        Segment last = segments.lastJournal();
        if (last == null) {
            journal = Journal.create(segments, List.of());
            DataFolder.sync(folder.path());
        } else {
            journal = Journal.recover(last, change -> ledger.apply(change, freed -> {}));
            segments.retain(last.id());
            ledger.checkpoint().forEach(this::retainSegments);
        }
        segments.sweep();
    }

    public StoredQueue queue(String id) {
        return consistently(() -> ledger.queue(id));
    }

    /** Every queue that is stored, whether or not the flow has its connection. */
    public List<StoredQueue> queues() {
        return consistently(ledger::queues);
    }

    public Map<String, String> state(String component) {
        return consistently(() -> Map.copyOf(ledger.state(component)));
    }

    public Scratch scratch() {
        return new Scratch(segments);
    }

    public Drafts drafts() {
        return new Drafts(segments);
    }

    /** Words a failure to read or write the data folder. */
    public OutageException outage(IOException cause) {
        return segments.outage(cause);
    }

    /** Evaluates between commits, so that no FlowFile is seen in two queues or in none. */
    public <T> T consistently(Supplier<T> reading) {
        lock.lock();
        try {
            return reading.get();
        } finally {
            lock.unlock();
        }
    }

    /** The position of a queue's first FlowFile, or of its end. */
    public long head(StoredQueue queue) {
        return consistently(() -> {
            Page page = queue.pageFrom(0);
            return page == null ? queue.end() : page.first + page.consumed.nextClearBit(0);
        });
    }

    /** The next page's worth of queued FlowFiles from the position on; empty at the end of the queue. */
    public List<Rested> read(StoredQueue queue, long from) {
        Page page;
        BitSet skipped;
        lock.lock();
        try {
            page = queue.pageFrom(from);
            if (page == null) return List.of();
            skipped = (BitSet) page.consumed.clone();
            segments.retain(page.place.segment());
        } finally {
            lock.unlock();
        }
        try {
            skipped.set(0, (int) Math.max(0, from - page.first));
            Bytes body = segments.find(page.place.segment()).readFrame(page.place.offset(), page.place.length());
            List<Rested> entries = PageDecoder.read(body, page.first, skipped, page.lateValues, segments);
            return entries.isEmpty() ? read(queue, page.end()) : entries;
        } catch (IOException e) {
            throw segments.outage(e);
        } finally {
            segments.release(page.place.segment());
        }
    }

    /**
     * Records the commit and returns once it is on disk.
     *
     * @throws OutageException if it could not be written; then none of it holds
     * @throws DataFolderException if it could not be synced; then the store takes no more
     */
    public void commit(Commit commit) {
        if (commit.isEmpty()) return;
        var sealed = new ArrayList<List<Draft>>();
        try {
            for (Commit.Arrival arrival : commit.arrivals)
                sealed.add(arrival.drafts().seal());
        } catch (IOException e) {
            throw segments.outage(e);
        }
        append(() -> {
            var changes = new ArrayList<Change>();
            var ends = new HashMap<StoredQueue, Long>();
            for (int i = 0; i < sealed.size(); i++) {
                StoredQueue queue = commit.arrivals.get(i).queue();
                for (Draft draft : sealed.get(i)) {
                    Page page = draft.place(ends.getOrDefault(queue, queue.end()), journal);
                    ends.put(queue, page.end());
                    changes.add(new Change.Added(queue.id(), page));
                }
            }
            // Arrivals go first, so that one who looks at queues from upstream to downstream misses nothing.
            changes.addAll(commit.departures);
            commit.states.stream().filter(this::isNewest).forEach(state -> changes.add(state.change()));
            return changes;
        });
    }

    /** Joins small pages, and moves the last FlowFiles out of files that are mostly consumed. */
    public synchronized void compact() {
        for (Compaction job : consistently(() -> Compaction.plan(ledger, journal.id(), segments.rollSize()))) {
            try (Scratch scratch = scratch()) {
                Draft draft = job.rewrite(this, scratch);
                append(() -> job.isCurrent()
                        ? List.of(new Change.Added(job.queue().id(), draft.place(job.first(), journal)))
                        : List.of());
            } catch (IOException e) {
                throw segments.outage(e);
            } catch (DataFolderException e) {
                // Content that was consumed and deleted meanwhile looks missing, but is not damage.
                if (consistently(job::isCurrent)) throw e;
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.lock();
        try {
            journal.close();
        } finally {
            lock.unlock();
        }
    }

    private interface Changes {
        List<Change> prepare() throws IOException;
    }

    private void append(Changes source) {
        var freed = new ArrayList<Long>();
        Journal written;
        long end;
        lock.lock();
        try {
            if (broken != null) throw broken;
            rollIfFull();
            for (Change change : write(source)) {
                retainSegments(change);
                ledger.apply(change, freed::add);
            }
            written = journal;
            end = journal.end();
        } catch (IOException e) {
            throw segments.outage(e);
        } finally {
            lock.unlock();
        }
        if (syncs) sync(written, end);
        freed.forEach(segments::release);
    }

    private List<Change> write(Changes source) throws IOException {
        long start = journal.end();
        try {
            List<Change> changes = source.prepare();
            if (!changes.isEmpty()) journal.append(changes);
            return changes;
        } catch (IOException e) {
            journal.cutBack(start);
            throw e;
        }
    }

    private void sync(Journal target, long length) {
        try {
            target.sync(length);
        } catch (IOException e) {
            // After a failed sync the kernel may have dropped the pages, so a second one would prove nothing.
            broken = new DataFolderException(
                    "The journal could not be synced: " + e.getMessage() + ". Nothing since was acknowledged."
                            + " Mend the disk and start again.",
                    e);
            throw broken;
        }
    }

    private void rollIfFull() throws IOException {
        // A file that was recovered counts its old commits too; a checkpoint alone never fills one.
        if (journal.end() < segments.rollSize() || journal.growth() < journal.end() / 8) return;
        sync(journal, journal.end());
        Journal full = journal;
        journal = Journal.create(segments, ledger.checkpoint());
        segments.release(full.id());
        full.close();
    }

    private void retainSegments(Change change) {
        if (change instanceof Change.Added added) added.page().forEachSegment(segments::retain);
    }

    private boolean isNewest(Commit.Versioned state) {
        var key = List.of(state.change().component(), state.change().key());
        if (stateVersions.size() > MOST_STATE_VERSIONS) stateVersions.pollFirstEntry();
        return stateVersions.merge(key, state.version(), Math::max) == state.version();
    }
}
