package dev.millrace.script.nifi;

import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Durations;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A dynamic property, which a script has as a variable of the same name. */
public final class ScriptProperty {
    private final @Nullable Expression<String> expression;
    private final @Nullable String value;

    public ScriptProperty(@Nullable Expression<String> expression) {
        this(expression, expression == null ? null : expression.constant().orElse(expression.text()));
    }

    private ScriptProperty(@Nullable Expression<String> expression, @Nullable String value) {
        this.expression = expression;
        this.value = value;
    }

    public @Nullable String getValue() {
        return value;
    }

    public boolean isSet() {
        return value != null;
    }

    public boolean isExpressionLanguagePresent() {
        return expression != null && expression.constant().isEmpty();
    }

    public ScriptProperty evaluateAttributeExpressions() {
        return expression == null ? this : new ScriptProperty(null, expression.evaluate());
    }

    public ScriptProperty evaluateAttributeExpressions(ScriptFile file) {
        return evaluateAttributeExpressions(file, Map.of());
    }

    public ScriptProperty evaluateAttributeExpressions(Map<?, ?> attributes) {
        return expression == null
                ? this
                : new ScriptProperty(
                        null, expression.evaluate(FlowFile.create(Bytes.EMPTY, 0), ScriptFile.texts(attributes)));
    }

    public ScriptProperty evaluateAttributeExpressions(ScriptFile file, Map<?, ?> more) {
        return expression == null
                ? this
                : new ScriptProperty(null, expression.evaluate(file.current, ScriptFile.texts(more)));
    }

    public @Nullable Integer asInteger() {
        return as(Integer::valueOf);
    }

    public @Nullable Long asLong() {
        return as(Long::valueOf);
    }

    public @Nullable Double asDouble() {
        return as(Double::valueOf);
    }

    public @Nullable Float asFloat() {
        return as(Float::valueOf);
    }

    public @Nullable Boolean asBoolean() {
        return as(Boolean::valueOf);
    }

    public @Nullable Long asTimePeriod(TimeUnit unit) {
        return as(text -> unit.convert(Durations.parse(text)));
    }

    @SuppressWarnings("DoNotCallSuggester") // Scripts call it, and are told what to do instead.
    public Object asControllerService(Object... type) {
        throw ScriptServices.notDeclared("asControllerService");
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }

    private <T> @Nullable T as(Function<String, T> conversion) {
        return value == null ? null : conversion.apply(value.strip());
    }
}
