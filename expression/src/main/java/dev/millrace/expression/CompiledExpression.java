package dev.millrace.expression;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A template, and the conversion of its text to a setting's type. */
final class CompiledExpression<T> implements Expression<T> {
    private final Template template;
    private final @Nullable Function<String, T> convert;
    private final @Nullable T constant;

    /** With no conversion, {@code T} must be {@code String}. */
    CompiledExpression(Template template, @Nullable Function<String, T> convert) {
        this.template = template;
        boolean fixed = template.isConstant();
        this.convert = convert == null || fixed ? convert : new RecentResults<>(convert);
        this.constant = fixed ? converted(template.evaluate(Scope.empty())) : null;
    }

    Template template() {
        return template;
    }

    @Override
    public T evaluate(FlowFile file) {
        return evaluate(file, Map.of());
    }

    @Override
    public T evaluate(FlowFile file, Map<String, String> variables) {
        return constant != null ? constant : evaluate(new Scope(file, variables));
    }

    @Override
    public T evaluate() {
        return constant != null ? constant : evaluate(Scope.empty());
    }

    private T evaluate(Scope scope) {
        String value = template.evaluate(scope);
        try {
            return converted(value);
        } catch (IllegalArgumentException e) {
            throw new BadDataException(Span.quote(text()) + " gave a value that cannot be used: " + e.getMessage(), e);
        }
    }

    @SuppressWarnings("unchecked")
    private T converted(String value) {
        return convert == null ? (T) value : convert.apply(value);
    }

    @Override
    public Optional<T> constant() {
        return Optional.ofNullable(constant);
    }

    @Override
    public boolean isOrdered() {
        return template.isOrdered();
    }

    @Override
    public String text() {
        return template.text();
    }

    @Override
    public String toString() {
        return text();
    }
}
