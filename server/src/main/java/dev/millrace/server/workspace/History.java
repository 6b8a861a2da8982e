package dev.millrace.server.workspace;

import dev.millrace.server.http.Refusal;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes since the server started, as far as they can be undone and redone. */
public final class History {
    private static final int LONGEST = 100;

    /**
     * One change of the flow.
     *
     * @param revision the one that it made
     * @param undone whether it has been taken back, and can be redone
     */
    public record PastChange(long revision, Instant time, String user, String description, boolean undone) {}

    /** @param other the version before it if it is in effect, and otherwise the version after it */
    private record Entry(PastChange change, Version other) {
        Entry flipped(Version current) {
            return new Entry(
                    new PastChange(change.revision, change.time, change.user, change.description, !change.undone),
                    current);
        }
    }

    enum Direction {
        UNDO,
        REDO
    }

    private final Deque<Entry> done = new ArrayDeque<>();
    private final Deque<Entry> undone = new ArrayDeque<>();

    History() {}

    /** The latest first. */
    public synchronized List<PastChange> changes() {
        return Stream.concat(undone.reversed().stream(), done.stream())
                .map(Entry::change)
                .toList();
    }

    /** What undo would take back. */
    public synchronized @Nullable String undoable() {
        return done.isEmpty() ? null : done.getFirst().change.description;
    }

    /** What redo would do again. */
    public synchronized @Nullable String redoable() {
        return undone.isEmpty() ? null : undone.getFirst().change.description;
    }

    synchronized void add(PastChange change, Version before) {
        undone.clear();
        done.push(new Entry(change, before));
        if (done.size() > LONGEST) done.removeLast();
    }

    /** Notes a change that another node has made. */
    synchronized void follow(PastChange change, @Nullable Direction direction, Version before, Version after) {
        Entry entry = direction == null ? null : (direction == Direction.UNDO ? done : undone).peek();
        if (direction != null && entry != null && entry.other.text().equals(after.text())) step(direction, before);
        else add(change, before);
    }

    synchronized void clear() {
        done.clear();
        undone.clear();
    }

    /** The version that a step in this direction leads to. */
    synchronized Version target(Direction direction) {
        Entry entry = (direction == Direction.UNDO ? done : undone).peek();
        if (entry != null) return entry.other;
        throw Refusal.conflict("There is nothing to " + direction.name().toLowerCase(Locale.ROOT) + ".");
    }

    /** @param left the version that the step has left */
    synchronized void step(Direction direction, Version left) {
        if (direction == Direction.UNDO) undone.push(done.pop().flipped(left));
        else done.push(undone.pop().flipped(left));
    }
}
