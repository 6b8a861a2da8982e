package dev.millrace.api;

/** What the engine may assume of a processor's calls. */
public enum Purity {
    /** Changes nothing but its output. Calls run side by side on all cores, and may be thrown away and repeated. */
    PURE,
    /** Keeps state or logs. Calls come one at a time, in the order of the data. */
    ORDERED,
    /** Changes the world outside. Calls come in order, up to Concurrent Tasks at once, and a crash repeats one. */
    EFFECT
}
