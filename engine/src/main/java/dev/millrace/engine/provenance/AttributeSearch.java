package dev.millrace.engine.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.provenance.Marks.Mark;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the newest events whose FlowFiles have an attribute. The log holds only changes, so this starts from the blocks
 * that set the value and follows those FlowFiles, and their children, forwards; it reads no other block.
 *
 * <p>A value that is set all over the log would have it read everything. So it begins with the last few of those blocks,
 * and goes further back only while the page is not full, or a FlowFile from further back could belong on it.
 */
final class AttributeSearch {
    private static final int WIDENING = 4;

    private final LogView log;
    private final Conditions conditions;
    private final int count;
    private final Changes.Name name;
    private final Bytes text;

    /** The value as a number or an id, since steps may have stored it as such. */
    private final List<Object> otherForms = new ArrayList<>();

    private final Deque<EventId> found = new ArrayDeque<>();
    private final List<Seen> seen = new ArrayList<>();
    private @Nullable EventId lastUnknown;

    /** An event of the call in hand. */
    private record Seen(
            FlowFileId flowFile, int index, @Nullable Mark change, boolean wanted) {}

    AttributeSearch(LogView log, Query.Attribute attribute, Conditions conditions, int count) {
        this.log = log;
        this.conditions = conditions;
        this.count = count;
        this.name = Changes.Name.of(Bytes.of(attribute.name().getBytes(UTF_8)));
        this.text = Bytes.of(attribute.value().getBytes(UTF_8));
        log.flowFile(attribute.value()).ifPresent(otherForms::add);
        if (attribute.value().matches("0|-?[1-9]\\d{0,18}")) {
            var number = new BigInteger(attribute.value());
            if (number.bitLength() < Long.SIZE) otherForms.add(number.longValue());
        }
    }

    /** Newest first. */
    List<EventId> run() {
        int last = log.blocks.size() - 1;
        while (last >= 0 && !conditions.mayBeMetIn(log.blocks.get(last))) last--;
        long[] keys = Stream.concat(Stream.of(text), otherForms.stream())
                .mapToLong(form -> Keys.ofAttribute(name, form))
                .toArray();
        int[] setters = IntStream.rangeClosed(0, last)
                .filter(block -> log.mayHold(log.blocks.get(block), keys))
                .toArray();
        int from = setters.length;
        while (from > 0 && !isSettled()) {
            long taken = Math.max(1L, setters.length - from) * WIDENING;
            // Stopping just short of the start would save little, and may have to be done again.
            from = 2 * taken >= setters.length ? 0 : setters.length - (int) taken;
            follow(setters, from, last);
        }
        return List.copyOf(found).reversed();
    }

    private boolean isSettled() {
        return found.size() == count && (lastUnknown == null || lastUnknown.compareTo(found.getFirst()) < 0);
    }

    private void follow(int[] setters, int from, int last) {
        found.clear();
        lastUnknown = null;
        var marks = new Marks(from == 0 ? Map.of() : greatestSerialsBefore(setters[from]));
        for (int block = setters[from]; block <= last; block++) {
            if (Arrays.binarySearch(setters, block) < 0 && !marks.touch(log.blocks.get(block))) continue;
            for (LogView.Entry call : log.calls(block)) follow(call, marks);
        }
    }

    private Map<Long, Long> greatestSerialsBefore(int position) {
        var greatest = new HashMap<Long, Long>();
        for (Block block : log.blocks.subList(0, position)) {
            block.ids().forEach(range -> greatest.merge(range.epoch(), range.last(), Math::max));
        }
        return greatest;
    }

    private void follow(LogView.Entry call, Marks marks) {
        EventCursor events = call.cursor();
        boolean callIsWanted = conditions.areMetByCall(events.componentId, events.time);
        seen.clear();
        for (Mark change = null; events.next(); ) {
            if (!events.isCopy()) change = markFor(events.changes.valueOf(name));
            FlowFileId ancestor = events.ancestor();
            if (ancestor != null) marks.put(events.flowFile, change != null ? change : marks.get(ancestor));
            boolean wanted = callIsWanted && conditions.areMetBy(events);
            if (wanted || change != null) seen.add(new Seen(events.flowFile, events.index, change, wanted));
        }
        // Only now: a child starts as its parent came to the step, whichever of them was sent first.
        for (Seen event : seen) {
            if (event.change() != null) marks.put(event.flowFile(), event.change());
        }
        for (Seen event : seen) {
            Mark mark = event.wanted() ? marks.get(event.flowFile()) : Mark.NO;
            if (mark == Mark.UNKNOWN) lastUnknown = call.frame().id(event.index());
            if (mark == Mark.YES) found.addLast(call.frame().id(event.index()));
            if (found.size() > count) found.removeFirst();
        }
    }

    private @Nullable Mark markFor(@Nullable Object value) {
        if (value == null) return null;
        return (value instanceof Bytes bytes ? Keys.same(bytes, text) : otherForms.contains(value))
                ? Mark.YES
                : Mark.NO;
    }
}
