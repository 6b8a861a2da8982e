package dev.millrace.server.flow;

import java.util.Map;

/** @param entries what a step remembers between runs, such as how far it has listed */
public record ComponentState(Map<String, String> entries) {}
