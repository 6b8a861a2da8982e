package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Frames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One frame of the log: a call's events, the end of a run, or a gap. */
record Frame(long file, int offset, Bytes body) {
    /** The frames of a part of a file, as far as they are whole. */
    static List<Frame> split(long file, int start, Bytes part) {
        var frames = new ArrayList<Frame>();
        int at = 0;
        for (Bytes body = Frames.read(part, at); body != null; body = Frames.read(part, at)) {
            frames.add(new Frame(file, start + at, body));
            at += Frames.HEADER + body.length();
        }
        return frames;
    }

    int end() {
        return offset + Frames.HEADER + body.length();
    }

    EventId id(int index) {
        return new EventId(file, offset, index);
    }

    boolean holdsEvents() {
        return new Decoder(body).tag() == ProvenanceLog.EVENTS;
    }

    /** The trace whose events it holds. */
    long trace() {
        var in = new Decoder(body);
        in.tag();
        return in.count();
    }

    /** The rollback or the gap that it records, if it does. */
    @Nullable
    Event notice() {
        return notice(new Decoder(body));
    }

    /** If it ends a run, gives each of the run's traces with how it ended. */
    void forEachOutcome(BiConsumer<Long, Outcome> outcomes) {
        if (holdsEvents()) return;
        var in = new Decoder(body);
        Event notice = notice(in);
        var outcome = new Outcome(notice == null ? null : notice.rollback());
        for (long trace = 0; in.hasMore(); ) {
            trace += in.difference();
            outcomes.accept(trace, outcome);
        }
    }

    private @Nullable Event notice(Decoder in) {
        int tag = in.tag();
        if (tag == ProvenanceLog.GAP) return Event.gap(id(0), Instant.ofEpochMilli(in.count()), in.text());
        if (tag != ProvenanceLog.ROLLED_BACK) return null;
        String component = in.text();
        Instant time = Instant.ofEpochMilli(in.count());
        return new Event(
                id(0), time, component, Event.Kind.ROLLBACK, null, List.of(), "", Map.of(), false, null, in.text());
    }
}
