package dev.millrace.server.flow;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Settings for one element. What is left out stays as it is, or for a new element has its default.
 *
 * @param style replaces the whole style
 * @param options by name; null restores an option's default
 * @param component a processor's or a service's type
 * @param properties by name; null unsets one. A secret is stored encrypted, and a service is named by its id or name
 * @param sensitive all the dynamic properties that are to be sensitive
 * @param terminated all the relationships that are to be auto-terminated
 * @param retried all the relationships that are to be retried
 * @param from where a connection starts
 * @param to where a connection ends; its queue goes with it
 * @param routes the relationships that a connection takes
 * @param text a label's
 * @param parameterContext a group's; empty text for none. A new group has that of the group around it
 * @param variables replaces all of a group's variables
 */
public record ElementChanges(
        @Nullable String name,
        @Nullable String comments,
        @Nullable Point position,
        @Nullable Map<String, String> style,
        @Nullable Map<String, @Nullable String> options,
        @Nullable String component,
        @Nullable Map<String, @Nullable String> properties,
        @Nullable List<String> sensitive,
        @Nullable String annotationData,
        @Nullable List<String> terminated,
        @Nullable List<String> retried,
        @Nullable String from,
        @Nullable String to,
        @Nullable List<String> routes,
        @Nullable List<String> prioritizers,
        @Nullable List<Point> bends,
        @Nullable String text,
        @Nullable Double width,
        @Nullable Double height,
        @Nullable String parameterContext,
        @Nullable Map<String, String> variables) {

    /** Never the properties, which can hold secrets. */
    @Override
    public String toString() {
        return "ElementChanges";
    }
}
