package dev.millrace.flow.diff;

import java.util.List;
import java.util.Locale;

/**
 * One way in which two flows differ. It holds no sensitive value.
 *
 * @param subject the element, by its place in the second flow unless it was removed
 * @param details a line or more for each setting
 */
public record Change(Kind kind, String subject, List<String> details) {
    public enum Kind {
        ADDED,
        REMOVED,
        RENAMED,
        CHANGED
    }

    @Override
    public String toString() {
        var text = new StringBuilder(kind.name().toLowerCase(Locale.ROOT) + " " + subject);
        for (String detail : details) text.append('\n').append(detail.indent(4).stripTrailing());
        return text.toString();
    }
}
