package dev.millrace.expression;

/** How far an expression's value can be known ahead, from best to worst. */
enum Variability {
    CONSTANT,
    /** Depends on the FlowFile, the clock or chance. */
    VARYING,
    /** Depends on how often it has been evaluated. */
    ORDERED;

    Variability and(Variability other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
