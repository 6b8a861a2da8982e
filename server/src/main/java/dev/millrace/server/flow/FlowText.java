package dev.millrace.server.flow;

/**
 * A flow, or a part of one, as YAML. It holds no secret.
 *
 * @param revision that of the flow it was taken from
 */
public record FlowText(long revision, String text) {}
