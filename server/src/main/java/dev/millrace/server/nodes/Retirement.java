package dev.millrace.server.nodes;

/** @param handedOver the FlowFiles that the node has given to its cluster */
public record Retirement(String node, long handedOver) {}
