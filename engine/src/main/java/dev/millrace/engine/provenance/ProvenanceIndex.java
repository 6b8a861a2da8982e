package dev.millrace.engine.provenance;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Finds events in the log. It does nothing until it is asked, so a flow that nobody searches does not pay for it. Each
 * question first indexes what has been written since the last; {@link #advance} does that ahead of time. Any thread may
 * use it.
 */
public final class ProvenanceIndex {
    private final Path folder;
    private final NavigableMap<Path, IndexedFile> files =
            new TreeMap<>(Comparator.comparingLong(ProvenanceLog::number));

    /**
     * @param events newest first
     * @param more whether older events match too
     * @param gaps the latest places in the searched time where events are missing, newest first
     */
    public record Page(List<Event> events, boolean more, List<Event> gaps) {}

    ProvenanceIndex(Path folder) {
        this.folder = folder;
    }

    /** Indexes what is new in one file, and returns whether any file had something new. */
    public synchronized boolean advance() throws IOException {
        return update(true);
    }

    /** A number that changes whenever the log is written to. */
    public long logWritten() throws IOException {
        List<Path> present = ProvenanceLog.files(folder);
        return present.isEmpty()
                ? 0
                : (ProvenanceLog.number(present.getLast()) << 32)
                        + present.getLast().toFile().length();
    }

    public Page search(Query query) throws IOException {
        try (LogView log = view()) {
            return new Search(log, query).run();
        }
    }

    /** An event with what its FlowFile was before and after; empty if the event is not, or no longer, in the log. */
    public Optional<Passage> passage(EventId id) throws IOException {
        try (LogView log = view()) {
            return log.events(List.of(id)).stream().findFirst().map(event -> Passage.of(log, event));
        }
    }

    /** The ancestors and descendants of an event's FlowFile; empty if the event is not, or no longer, in the log. */
    public Optional<Lineage> lineage(EventId id) throws IOException {
        try (LogView log = view()) {
            return log.events(List.of(id)).stream().findFirst().map(event -> new Family(log).of(event));
        }
    }

    /** Gives out every event that is kept, oldest first, and then the gaps that the log does not record itself. */
    public void read(Consumer<Event> events) throws IOException {
        try (LogView log = view()) {
            for (int block = 0; block < log.blocks.size(); block++) {
                for (LogView.Entry entry : log.entries(block)) entry.forEach(index -> true, events);
            }
            log.losses.forEach(events);
        }
    }

    private synchronized LogView view() throws IOException {
        update(false);
        var blocks = new ArrayList<Block>();
        var losses = new ArrayList<Event>();
        files.values().forEach(file -> file.addTo(blocks, losses));
        if (!blocks.isEmpty() && ProvenanceLog.number(files.firstKey()) > 1) {
            Instant until = Instant.ofEpochMilli(Math.min(blocks.getFirst().earliest(), System.currentTimeMillis()));
            String reason = "Older events were deleted, by the limits of size and age";
            losses.addFirst(Event.gap(new EventId(0, 0, 0), until, reason));
        }
        return new LogView(folder, blocks, losses);
    }

    private boolean update(boolean oneFile) throws IOException {
        List<Path> present = ProvenanceLog.files(folder);
        for (Path known : List.copyOf(files.keySet())) {
            if (!present.contains(known)) requireNonNull(files.remove(known)).forget();
        }
        boolean advanced = false;
        long lastTrace = 0;
        for (Path path : present) {
            try {
                IndexedFile file = files.containsKey(path) ? files.get(path) : new IndexedFile(path);
                files.put(path, file);
                advanced |= file.update(!path.equals(present.getLast()), lastTrace);
                lastTrace = file.lastTrace(lastTrace);
            } catch (IOException e) {
                // The log may have been trimmed meanwhile.
                if (Files.exists(path)) throw e;
            }
            if (advanced && oneFile) break;
        }
        return advanced;
    }
}
