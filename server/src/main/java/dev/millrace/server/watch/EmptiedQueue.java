package dev.millrace.server.watch;

/** @param dropped how many FlowFiles were dropped */
public record EmptiedQueue(long dropped) {}
