package dev.millrace.server.watch;

import dev.millrace.api.Severity;
import java.time.Instant;

/**
 * Something that a component wants people to know.
 *
 * @param id grows with each bulletin, while the server runs
 * @param componentId empty for the engine itself
 * @param path the component's place in the flow
 * @param message for viewers, only what cannot quote data
 */
public record BulletinView(long id, Instant time, Severity severity, String componentId, String path, String message) {}
