package dev.millrace.server.workspace;

import java.util.List;

/**
 * What a change came to. If it changed nothing, the two snapshots are the same.
 *
 * @param notes what its author should know, as sentences
 */
public record Outcome(Snapshot before, Snapshot after, List<String> notes) {}
