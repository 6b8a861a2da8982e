package dev.millrace.flow.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every element of a flow has.
 *
 * @param id unique in its group, and the same across renames
 * @param position null if it has not been placed
 * @param style CSS properties, such as a colour
 */
public record Header(
        String id,
        String name,
        String comments,
        @Nullable Position position,
        Map<String, String> style,
        Location location) {
    public Header {
        style = Ordered.copy(style);
    }

    /** For flows built in code, where the name serves as the id. */
    public static Header named(String name) {
        return new Header(name, name, "", null, Map.of(), Location.NOWHERE);
    }

    public Header withId(String changed) {
        return new Header(changed, name, comments, position, style, location);
    }

    public Header withName(String changed) {
        return new Header(id, changed, comments, position, style, location);
    }

    public Header at(Position changed) {
        return new Header(id, name, comments, changed, style, location);
    }
}
