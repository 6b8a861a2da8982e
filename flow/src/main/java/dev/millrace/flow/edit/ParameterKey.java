package dev.millrace.flow.edit;

/** One parameter of one context. */
public record ParameterKey(String context, String name) {}
