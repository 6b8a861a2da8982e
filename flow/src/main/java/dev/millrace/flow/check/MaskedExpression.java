package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Secret;
import java.util.Map;
import java.util.Optional;

/** The expression of a sensitive property. Its text is not shown, nor are its errors, which quote values. */
record MaskedExpression<T>(Expression<T> hidden) implements Expression<T> {
    @Override
    public T evaluate(FlowFile file) {
        return evaluate(file, Map.of());
    }

    @Override
    public T evaluate(FlowFile file, Map<String, String> variables) {
        try {
            return hidden.evaluate(file, variables);
        } catch (BadDataException e) {
            throw new BadDataException(
                    "the expression in a sensitive property failed. The cause is not shown, as it may quote the value.");
        }
    }

    @Override
    public Optional<T> constant() {
        return hidden.constant();
    }

    @Override
    public boolean isOrdered() {
        return hidden.isOrdered();
    }

    @Override
    public String text() {
        return new Secret(hidden.text()).toString();
    }

    @Override
    public String toString() {
        return text();
    }
}
