package dev.millrace.server.registry;

import java.time.Instant;

/**
 * One version of a flow in the registry.
 *
 * @param version counts from 1
 * @param commit its hash in git
 */
public record FlowVersion(int version, String author, Instant time, String comments, String commit) {}
