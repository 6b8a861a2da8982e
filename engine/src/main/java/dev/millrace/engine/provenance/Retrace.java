package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Works out what a FlowFile was at an event, by going back through the changes made to it and to its ancestors. */
final class Retrace {
    private final LogView log;
    private final Event event;
    private final Pile after = new Pile();
    private final Pile before = new Pile();
    private @Nullable FlowFileId followed;

    /** Events that change a FlowFile, taken newest first. */
    private static final class Pile {
        final Map<String, @Nullable String> attributes = new TreeMap<>();

        @Nullable
        Event newest;

        @Nullable
        Event oldest;

        @Nullable
        Bytes content;
        /** The event that made the content, once that has been reached. */
        @Nullable
        Event author;

        void add(Event older) {
            if (newest == null) newest = older;
            oldest = older;
            older.changes().forEach((name, value) -> {
                if (!attributes.containsKey(name)) attributes.put(name, value);
            });
            if (author != null) return;
            if (content == null) content = older.content();
            if (older.contentChanged()) author = older;
        }

        Passage.State state(@Nullable FlowFileId flowFile, @Nullable Bytes bytes) {
            var set = new TreeMap<String, String>();
            attributes.forEach((name, value) -> {
                if (value != null) set.put(name, value);
            });
            return new Passage.State(flowFile, set, bytes);
        }
    }

    private record Move(Event event, @Nullable FlowFileId ancestor, boolean isCopy) {}

    Retrace(LogView log, Event event, FlowFileId flowFile) {
        this.log = log;
        this.event = event;
        this.followed = flowFile;
    }

    Passage run() {
        EventId endOfCall = new EventId(event.id().file(), event.id().offset(), Integer.MAX_VALUE);
        for (int block = log.blockOf(event.id()); block >= 0 && followed != null; block--) {
            if (!log.blocks.get(block).mayName(followed)) continue;
            for (LogView.Entry call : log.calls(block).reversed()) {
                if (call.frame().id(0).compareTo(endOfCall) < 0) goBackThrough(call);
            }
        }
        Event arrival = before.newest;
        // Content that the step left alone may have been kept here, because it failed or rested, and not before.
        boolean rewritten = after.author != null && after.author.id().isBeside(event.id());
        Passage.State input =
                arrival == null ? null : before.state(arrival.flowFile(), rewritten ? before.content : after.content);
        Event departure = after.newest != null && after.newest.id().isBeside(event.id()) ? after.newest : null;
        return new Passage(
                event, input, after.state(event.flowFile(), after.content), arrival, departure, isBirth(after.oldest));
    }

    private void goBackThrough(LogView.Entry call) {
        Move move = followed == null ? null : moveOf(followed, call);
        while (move != null) {
            after.add(move.event());
            if (!move.event().id().isBeside(event.id())) before.add(move.event());
            if (move.event().kind() == Event.Kind.REPLAY) followed = null;
            if (move.ancestor() == null) return;
            followed = move.ancestor();
            Move parent = moveOf(followed, call);
            // What the step did to its input does not pass to the children that it made of it.
            move = parent != null && (move.isCopy() || parent.ancestor() != null) ? parent : null;
        }
    }

    private static @Nullable Move moveOf(FlowFileId flowFile, LogView.Entry call) {
        for (EventCursor events = call.cursor(); events.next(); ) {
            boolean moves = switch (events.kind) {
                case ROUTE, DROP, REPLAY -> true;
                default -> false;
            };
            if (moves && events.flowFile.equals(flowFile))
                return new Move(events.event(), events.ancestor(), events.isCopy());
        }
        return null;
    }

    /** The log does not mark a FlowFile's first event, but that one lists its content and all attributes as new. */
    private static boolean isBirth(@Nullable Event oldest) {
        return oldest != null
                && (oldest.kind() == Event.Kind.REPLAY
                        || (oldest.contentChanged()
                                && oldest.changes().keySet().containsAll(Set.of(FlowFile.FILENAME, FlowFile.PATH))));
    }
}
