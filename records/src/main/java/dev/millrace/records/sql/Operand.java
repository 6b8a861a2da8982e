package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Type;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression of a plain query. Its values are as {@link SqlValues#toSql} gives them.
 *
 * @param constant its value, if it is a literal
 */
record Operand(Type type, Evaluator evaluator, @Nullable Object constant) {
    interface Evaluator {
        @Nullable
        Object evaluate(DataRecord record);
    }

    Operand(Type type, Evaluator evaluator) {
        this(type, evaluator, null);
    }

    @Nullable
    Object evaluate(DataRecord record) {
        return evaluator.evaluate(record);
    }

    Operand require(Type expected) {
        if (!type.equals(expected)) throw new NotPlainException();
        return this;
    }

    <T> T literal(Class<T> expected) {
        if (!expected.isInstance(constant)) throw new NotPlainException();
        return requireNonNull(expected.cast(constant));
    }

    /** A function of this operand that is null where it is. */
    Operand map(Type result, UnaryOperator<Object> function) {
        return new Operand(result, record -> {
            Object value = evaluator.evaluate(record);
            return value == null ? null : function.apply(value);
        });
    }

    /** A function of two operands that is null where either is. */
    Operand combine(Operand other, Type result, BinaryOperator<Object> function) {
        return new Operand(result, record -> {
            Object left = evaluator.evaluate(record);
            Object right = left == null ? null : other.evaluate(record);
            return left == null || right == null ? null : function.apply(left, right);
        });
    }
}
