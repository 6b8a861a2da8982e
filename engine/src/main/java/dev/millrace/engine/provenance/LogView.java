package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The log as one question sees it. A file that is trimmed meanwhile reads as empty. */
final class LogView implements Closeable {
    /** Oldest first. */
    final List<Block> blocks;

    /** The gaps that deleted and damaged files leave. Damage to a block that was indexed joins them once it is read. */
    final List<Event> losses;

    private final Path folder;
    private final Map<Path, FileChannel> open = new HashMap<>();

    /** A frame that counts: a rollback, a gap, or the events of a call whose run has ended. */
    record Entry(Frame frame, @Nullable String rollback) {
        EventCursor cursor() {
            return new EventCursor(frame, rollback);
        }

        /** Gives out its events that have the wanted indexes. */
        void forEach(IntPredicate wanted, Consumer<Event> events) {
            Event notice = frame.notice();
            if (notice != null) {
                if (wanted.test(0)) events.accept(notice);
                return;
            }
            for (EventCursor cursor = cursor(); cursor.next(); ) {
                if (wanted.test(cursor.index)) events.accept(cursor.event());
            }
        }
    }

    LogView(Path folder, List<Block> blocks, List<Event> losses) {
        this.folder = folder;
        this.blocks = blocks;
        this.losses = losses;
    }

    /** The position of the last block that starts at or before the event; -1 if there is none. */
    int blockOf(EventId id) {
        List<EventId> starts = new AbstractList<>() {
            @Override
            public EventId get(int index) {
                return blocks.get(index).firstId();
            }

            @Override
            public int size() {
                return blocks.size();
            }
        };
        int found = Collections.binarySearch(starts, id);
        return found >= 0 ? found : -found - 2;
    }

    /** False if the block surely has none of these {@link Keys}. */
    boolean mayHold(Block block, long... keys) {
        Block.Filter filter = block.filter();
        if (filter == null) return true;
        for (long key : keys) {
            long position = filter.position() + (long) Keys.wordOf(key, filter.words()) * Long.BYTES;
            Bytes word = read(ProvenanceLog.indexOf(fileOf(block)), position, Long.BYTES);
            long bits = Keys.bitsOf(key);
            if (word.length() < Long.BYTES || (ByteBuffer.wrap(word.array()).getLong() & bits) == bits) return true;
        }
        return false;
    }

    List<Entry> entries(int position) {
        Block block = blocks.get(position);
        Bytes stored = read(fileOf(block), block.start(), block.end() - block.start());
        List<Frame> frames = Frame.split(block.file(), block.start(), stored);
        int readable = frames.isEmpty() ? block.start() : frames.getLast().end();
        if (stored.length() > 0 && readable < block.end()) noteDamage(block, readable);
        var outcomes = new HashMap<Long, Outcome>();
        frames.forEach(frame -> frame.forEachOutcome(outcomes::put));
        var entries = new ArrayList<Entry>();
        for (Frame frame : frames) {
            if (frame.holdsEvents()) {
                Outcome outcome = outcomes.computeIfAbsent(frame.trace(), trace -> outcomeAfter(position, trace));
                if (outcome != null) entries.add(new Entry(frame, outcome.rollback()));
            } else if (frame.notice() != null) entries.add(new Entry(frame, null));
        }
        return entries;
    }

    /** The entries that hold a call's events. */
    List<Entry> calls(int position) {
        return entries(position).stream()
                .filter(entry -> entry.frame().holdsEvents())
                .toList();
    }

    /** Those of these events that exist, oldest first. */
    List<Event> events(Collection<EventId> ids) {
        var wanted = new TreeSet<>(ids);
        var found = new ArrayList<Event>();
        for (int block : wanted.stream()
                .map(this::blockOf)
                .filter(at -> at >= 0)
                .distinct()
                .toList()) {
            for (Entry entry : entries(block)) {
                var indexes = new BitSet();
                Frame frame = entry.frame();
                // No frame has more events than bytes.
                wanted.subSet(frame.id(0), frame.id(frame.body().length())).forEach(id -> indexes.set(id.index()));
                if (!indexes.isEmpty()) entry.forEach(indexes::get, found::add);
            }
        }
        return found;
    }

    /** The FlowFile that has this uuid, if it is of an epoch that the log knows. */
    Optional<FlowFileId> flowFile(String uuid) {
        return blocks.stream()
                .flatMap(block -> block.ids().stream())
                .map(IdRange::epoch)
                .distinct()
                .flatMap(epoch -> FlowFileId.parse(uuid, epoch).stream())
                .findAny();
    }

    @Override
    public void close() throws IOException {
        for (FileChannel channel : open.values()) channel.close();
    }

    private void noteDamage(Block block, int from) {
        Event gap = Event.damage(fileOf(block), from, Instant.ofEpochMilli(block.latest()));
        if (!losses.contains(gap)) losses.add(gap);
    }

    private @Nullable Outcome outcomeAfter(int position, long trace) {
        for (Block later : blocks.subList(position + 1, blocks.size())) {
            Outcome outcome = later.lateOutcomes().get(trace);
            if (outcome != null) return outcome;
        }
        return null;
    }

    private Path fileOf(Block block) {
        return ProvenanceLog.file(folder, block.file());
    }

    private Bytes read(Path path, long position, int length) {
        var buffer = ByteBuffer.allocate(length);
        try {
            FileChannel channel = open.containsKey(path) ? open.get(path) : FileChannel.open(path);
            open.put(path, channel);
            int read = 0;
            while (buffer.hasRemaining() && read >= 0) read = channel.read(buffer, position + buffer.position());
            return new Bytes(buffer.array(), 0, buffer.position());
        } catch (NoSuchFileException trimmed) {
            return Bytes.EMPTY;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
