package dev.millrace.expression;

/**
 * A component's annotation data, for one that finds expressions in it and compiles them itself.
 *
 * @param environment that of the component's group
 */
public record Uncompiled(String text, Environment environment) {}
