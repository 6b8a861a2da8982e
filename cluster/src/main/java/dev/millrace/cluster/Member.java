package dev.millrace.cluster;

/** A node that Kafka counts as alive. */
public record Member(String nodeId, boolean primary) {}
