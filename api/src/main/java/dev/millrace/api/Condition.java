package dev.millrace.api;

/** A setting that is one expression, known to give true or false. */
public interface Condition extends Expression<Boolean> {
    default boolean test(FlowFile file) {
        return evaluate(file);
    }
}
