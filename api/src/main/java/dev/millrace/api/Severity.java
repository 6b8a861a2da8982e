package dev.millrace.api;

/** How much a bulletin matters. */
public enum Severity {
    DEBUG,
    INFO,
    WARN,
    ERROR
}
