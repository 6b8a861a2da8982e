package dev.millrace.engine.provenance;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.IdCodec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Goes through the events that a {@link Trace} wrote into one frame. */
final class EventCursor {
    final String componentId;
    final long time;
    final Changes changes;
    final List<FlowFileId> parents = new ArrayList<>(1);
    Event.Kind kind = Event.Kind.ROUTE;
    FlowFileId flowFile = new FlowFileId(0, 0);
    int index = -1;

    private final Frame frame;
    private final @Nullable String rollback;
    private final Decoder in;
    private final IdCodec ids = new IdCodec();
    private final IdCodec parentIds = new IdCodec();
    private int flags;
    private Bytes detail = Bytes.EMPTY;
    private @Nullable Bytes content;
    private FlowFileId original = flowFile;
    private boolean copy;

    /** @param rollback why its run was rolled back, if it was: only its deliveries are then events */
    EventCursor(Frame frame, @Nullable String rollback) {
        this.frame = frame;
        this.rollback = rollback;
        this.in = new Decoder(frame.body());
        in.tag();
        in.count();
        this.componentId = in.text();
        this.time = in.count();
        var lateValues = new ArrayList<Bytes>();
        for (int left = in.size(); left > 0; left--) lateValues.add(in.bytes());
        this.changes = new Changes(lateValues);
    }

    boolean next() {
        while (next((name, value) -> {})) {
            if (rollback == null || kind == Event.Kind.SEND) return true;
        }
        return false;
    }

    /** Moves on whether or not the run committed, and gives out the attribute values that it reads. */
    boolean next(BiConsumer<Changes.Name, Object> values) {
        if (!in.hasMore()) return false;
        index++;
        flags = in.tag();
        kind = Event.STORED_KINDS.get(flags & Trace.KIND_BITS);
        if ((flags & Trace.NEW_DETAIL) != 0) detail = in.bytes();
        flowFile = requireNonNull(ids.read(in));
        parents.clear();
        for (int left = in.size(); left > 0; left--) parents.add(requireNonNull(parentIds.read(in)));
        changes.read(in, values);
        content = (flags & Trace.CONTENT_KEPT) != 0 ? in.bytes() : null;
        copy = (flags & (Trace.NEW_DETAIL | Trace.CONTENT_CHANGED)) == 0
                && changes.isEmpty()
                && original.equals(ancestor());
        if (!copy) original = flowFile;
        return true;
    }

    /** The FlowFile whose attributes this new one starts with; null for any other event. */
    @Nullable
    FlowFileId ancestor() {
        return parents.isEmpty() || kind == Event.Kind.JOIN || kind == Event.Kind.REPLAY ? null : parents.getFirst();
    }

    /**
     * Whether it is the clone for a further connection of one route. That starts as its parent leaves the step, and any
     * other child as its parent came to it.
     */
    boolean isCopy() {
        return copy;
    }

    EventId id() {
        return frame.id(index);
    }

    Event event() {
        return new Event(
                id(),
                Instant.ofEpochMilli(time),
                componentId,
                kind,
                flowFile,
                List.copyOf(parents),
                detail.text(),
                changes.toMap(),
                (flags & Trace.CONTENT_CHANGED) != 0,
                content,
                rollback);
    }
}
