package dev.millrace.server.watch;

import java.util.Map;

/** @param counters by name; they count committed work only */
public record CounterList(Map<String, Long> counters) {}
