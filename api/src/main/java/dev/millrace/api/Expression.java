package dev.millrace.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A setting that may hold Expression Language, compiled when the flow is loaded. {@code T} is any type that a plain
 * setting can have; text with no expression in it is converted and checked at once.
 */
public interface Expression<T> {
    /**
     * The value for one FlowFile.
     *
     * @throws BadDataException if the expression fails, or its result is not a {@code T}
     */
    T evaluate(FlowFile file);

    /** As {@link #evaluate(FlowFile)}, with more variables, which hide attributes of the same name. */
    T evaluate(FlowFile file, Map<String, String> variables);

    /** The value where there is no FlowFile. */
    default T evaluate() {
        return evaluate(FlowFile.create(Bytes.EMPTY, 0).without(List.of(FlowFile.FILENAME, FlowFile.PATH)));
    }

    /** The value, if it is always the same. */
    Optional<T> constant();

    /** Whether evaluating changes something, as {@code nextInt()} does. A processor that uses it is not pure. */
    boolean isOrdered();

    /** The text as the user wrote it. */
    String text();
}
