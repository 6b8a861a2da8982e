package dev.millrace.server.flow;

/** @param revision the one that the caller has seen; if the flow has changed since, the answer is 409 */
public record AtRevision(long revision) {}
