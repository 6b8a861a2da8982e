package dev.millrace.broker.registry;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** What a subject demands of its next version. */
enum Compatibility {
    NONE(false, false, false),
    BACKWARD(true, false, false),
    BACKWARD_TRANSITIVE(true, false, true),
    FORWARD(false, true, false),
    FORWARD_TRANSITIVE(false, true, true),
    FULL(true, true, false),
    FULL_TRANSITIVE(true, true, true);

    private final boolean readsOld;
    private final boolean isReadByOld;
    private final boolean transitive;

    Compatibility(boolean readsOld, boolean isReadByOld, boolean transitive) {
        this.readsOld = readsOld;
        this.isReadByOld = isReadByOld;
        this.transitive = transitive;
    }

    static Compatibility named(String name) {
        for (Compatibility level : values()) {
            if (level.name().equalsIgnoreCase(name)) return level;
        }
        throw new Refusal(
                Refusal.Code.INVALID_LEVEL,
                "\"" + name + "\" is no compatibility level. Use one of " + List.of(values()) + ".");
    }

    /** Why the schema cannot follow these versions, oldest first; nothing if it can. */
    List<String> objections(Schema candidate, List<Version> earlier) {
        var found = new ArrayList<String>();
        for (Version old : transitive || earlier.isEmpty() ? earlier : List.of(earlier.getLast())) {
            String version = "version " + old.number();
            if (readsOld)
                check(candidate, old.definition().avro(), "The new schema cannot read data of " + version, found);
            if (isReadByOld)
                check(old.definition().avro(), candidate, "Readers of " + version + " cannot read the new data", found);
        }
        return found;
    }

    private static void check(Schema reader, Schema writer, String claim, List<String> found) {
        for (var fault : SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities())
            found.add("%s: %s at %s (%s).".formatted(claim, fault.getType(), fault.getLocation(), fault.getMessage()));
    }
}
