package dev.millrace.engine.provenance;

import dev.millrace.api.FlowFileId;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the index knows of some consecutive frames: enough to tell that a search need not read them.
 *
 * @param kinds a bit for each kind of event in it
 * @param lastTrace the greatest id of a trace with events in this block or any before
 * @param ids cover every FlowFile that its events name, parents too
 * @param lateOutcomes how the runs ended, here, that have events in earlier blocks
 * @param filter where its {@link Keys} are in the index file; null if they are not stored
 */
record Block(
        long file,
        int start,
        int end,
        long earliest,
        long latest,
        int kinds,
        long lastTrace,
        List<IdRange> ids,
        Map<Long, Outcome> lateOutcomes,
        @Nullable Filter filter) {

    record Filter(long position, int words) {}

    /**
     * Sums up frames, and adds what they name to the keys.
     *
     * @param traceBefore the {@link #lastTrace} of the block before
     */
    static Block of(List<Frame> frames, long traceBefore, Keys keys) {
        var times = new LongSummaryStatistics();
        var ids = new IdRange.Cover();
        var parents = new IdRange.Cover();
        var late = new HashMap<Long, Outcome>();
        BiConsumer<Changes.Name, Object> values = (name, value) -> keys.add(Keys.ofAttribute(name, value));
        long lastTrace = traceBefore;
        int kinds = 0;
        for (Frame frame : frames) {
            frame.forEachOutcome((trace, outcome) -> {
                if (trace <= traceBefore) late.put(trace, outcome);
            });
            Event notice = frame.notice();
            if (notice != null) {
                kinds |= bit(notice.kind());
                times.accept(notice.time().toEpochMilli());
                keys.add(Keys.ofComponent(notice.componentId()));
            }
            if (!frame.holdsEvents()) continue;
            var events = new EventCursor(frame, null);
            lastTrace = Math.max(lastTrace, frame.trace());
            times.accept(events.time);
            keys.add(Keys.ofComponent(events.componentId));
            while (events.next(values)) {
                kinds |= bit(events.kind);
                ids.add(events.flowFile);
                events.parents.forEach(parents::add);
            }
        }
        Frame first = frames.getFirst();
        return new Block(
                first.file(),
                first.offset(),
                frames.getLast().end(),
                times.getMin(),
                times.getMax(),
                kinds,
                lastTrace,
                ids.with(parents),
                Map.copyOf(late),
                null);
    }

    static Block read(long file, Decoder in) {
        return new Block(
                file,
                in.size(),
                in.size(),
                in.count(),
                in.count(),
                in.size(),
                in.count(),
                readIds(in),
                readOutcomes(in),
                null);
    }

    void write(Encoder out) {
        out.count(start).count(end).count(earliest).count(latest).count(kinds).count(lastTrace);
        out.count(ids.size());
        ids.forEach(range -> range.write(out));
        out.count(lateOutcomes.size());
        lateOutcomes.forEach((trace, outcome) -> out.count(trace).optionalText(outcome.rollback()));
    }

    Block withFilter(Filter stored) {
        return new Block(file, start, end, earliest, latest, kinds, lastTrace, ids, lateOutcomes, stored);
    }

    EventId firstId() {
        return new EventId(file, start, 0);
    }

    boolean has(Event.Kind kind) {
        return (kinds & bit(kind)) != 0;
    }

    boolean mayName(FlowFileId id) {
        for (IdRange range : ids) {
            if (range.contains(id)) return true;
        }
        return false;
    }

    /** By stored position, which a new kind does not shift. */
    private static int bit(Event.Kind kind) {
        return switch (kind) {
            case GAP -> 1;
            case ROLLBACK -> 2;
            default -> 4 << Event.STORED_KINDS.indexOf(kind);
        };
    }

    private static List<IdRange> readIds(Decoder in) {
        return Stream.generate(() -> IdRange.read(in)).limit(in.size()).toList();
    }

    private static Map<Long, Outcome> readOutcomes(Decoder in) {
        var outcomes = new HashMap<Long, Outcome>();
        for (int left = in.size(); left > 0; left--) outcomes.put(in.count(), new Outcome(in.optionalText()));
        return Map.copyOf(outcomes);
    }
}
