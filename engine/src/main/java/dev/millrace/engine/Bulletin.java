package dev.millrace.engine;

import dev.millrace.api.Severity;
import java.time.Instant;

/**
 * Something that a component wants people to know.
 *
 * @param path the component's place in the flow, or empty for the engine itself
 */
public record Bulletin(Instant time, Severity severity, String componentId, String path, String message) {
    @Override
    public String toString() {
        return path.isEmpty() ? message : path + ": " + message;
    }
}
