package dev.millrace.flow.text;

import dev.millrace.api.Spelling;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;

/** The "what to do" part of a message about a name that is not known. */
public final class Hints {
    private static final int MOST_LISTED = 12;

    private Hints() {}

    /** A sentence that suggests the nearest name, or else lists them. */
    public static String nearestOrAll(String name, Collection<String> known) {
        return nearest(name, known)
                .orElseGet(() -> known.isEmpty() ? "There are none." : "Use one of " + quoted(known) + ".");
    }

    /** A sentence that suggests the nearest name, if one is near enough to be what was meant. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        return Spelling.nearest(name, known).map(found -> "Did you mean \"" + found + "\"?");
    }

    public static String quoted(Collection<String> names) {
        String listed = names.stream().limit(MOST_LISTED).collect(Collectors.joining("\", \"", "\"", "\""));
        return names.size() > MOST_LISTED ? listed + " and " + (names.size() - MOST_LISTED) + " more" : listed;
    }
}
