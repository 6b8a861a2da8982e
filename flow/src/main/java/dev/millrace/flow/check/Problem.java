package dev.millrace.flow.check;

import dev.millrace.api.Severity;
import dev.millrace.flow.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a flow. It holds no sensitive value.
 *
 * @param severity {@code ERROR} if the flow cannot run, otherwise {@code WARN}
 * @param subject the element at fault, such as {@code Orders / Sort by size (RouteOnAttribute)}
 * @param property the property or option at fault, if there is one
 * @param message what was found and what to do
 * @param elementId the plan's id of the element at fault; null for a parameter, or the flow as a whole
 */
public record Problem(
        Severity severity,
        Location location,
        String subject,
        @Nullable String property,
        String message,
        @Nullable String elementId) {
    public Problem(Severity severity, Location location, String subject, @Nullable String property, String message) {
        this(severity, location, subject, property, message, null);
    }

    @Override
    public String toString() {
        String place = location.equals(Location.NOWHERE) ? "" : location + ": ";
        return place + subject + (property == null ? "" : ", property \"" + property + "\"") + ": " + message;
    }
}
