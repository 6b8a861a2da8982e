package dev.millrace.server.watch;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Engine;
import dev.millrace.engine.provenance.EventId;
import dev.millrace.engine.provenance.Passage;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** Finds what provenance has kept of an event, or says that it has not. */
public final class Recorded {
    /** Why content is missing, and what to do about it. */
    public static final String NOT_KEPT =
            "The content was not kept: it was over 16 MB, or the flow was too fast to keep"
                    + " all content. A group's Keep All Content lifts the limit on speed.";

    private Recorded() {}

    public static EventId id(String text) {
        return EventId.parse(Workspace.withoutNode(text))
                .orElseThrow(() -> Refusal.badRequest("\"" + text + "\" is not the id of an event."));
    }

    public static Passage passage(Engine engine, String eventId) throws IOException {
        return engine.provenance().passage(id(eventId)).orElseThrow(() -> missing(eventId));
    }

    public static Refusal missing(String eventId) {
        return Refusal.notFound(
                "There is no event " + eventId + ". It may have been deleted, by the limits of size and age.");
    }

    /** With {@code uuid}. */
    public static Map<String, String> attributes(Passage.State state) {
        var all = new TreeMap<>(state.attributes());
        if (state.flowFile() != null)
            all.put(FlowFile.UUID_ATTRIBUTE, state.flowFile().toString());
        return all;
    }

    public static Specimen specimen(Passage.State state) {
        if (state.content() == null) throw Refusal.notFound(NOT_KEPT);
        return Specimen.of(attributes(state), state.content());
    }
}
