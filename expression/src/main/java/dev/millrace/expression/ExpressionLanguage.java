package dev.millrace.expression;

import dev.millrace.api.Condition;
import dev.millrace.api.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles NiFi's Expression Language. What it returns is immutable, and any thread may use it. */
public final class ExpressionLanguage {
    private ExpressionLanguage() {}

    /**
     * Compiles text with any number of {@code ${expressions}} and {@code #{parameters}} in it.
     *
     * @throws SyntaxException if it is malformed, or a constant in it is unusable
     */
    public static Expression<String> compile(String text, Environment environment) {
        return new CompiledExpression<>(template(text, environment), null);
    }

    /**
     * As {@link #compile(String, Environment)}, for a value that is not text. A constant is converted at once, and what
     * the conversion throws is passed on. Other results are converted as they come, and the recent ones remembered.
     */
    public static <T> Expression<T> compile(String text, Environment environment, Function<String, T> convert) {
        return new CompiledExpression<>(template(text, environment), convert);
    }

    /** Compiles one expression that gives true or false, or one of those two words. */
    public static Condition condition(String text, Environment environment) {
        return CompiledCondition.of(template(text, environment));
    }

    /** Fills in {@code #{parameters}} only, for a property that takes no expressions. One with no value is left out. */
    public static String substituteParameters(String text, Function<String, @Nullable String> parameters) {
        return ParameterReference.substituteAll(text, parameters);
    }

    /**
     * The pieces whose values, end to end, make up the value of an expression compiled here. What the flow's author
     * fixed, parameters included, is {@linkplain Expression#constant constant}; the rest comes from the data.
     */
    public static List<Expression<String>> parts(Expression<String> expression) {
        var parts = new ArrayList<Expression<String>>();
        for (Template part : templateOf(expression).split()) parts.add(new CompiledExpression<>(part, null));
        return parts;
    }

    /** An expression compiled here, as a condition: for a setting that is one only in some modes. */
    public static Condition asCondition(Expression<String> expression) {
        return CompiledCondition.of(templateOf(expression));
    }

    /** The variable, for {@link Expression#evaluate(FlowFile, Map)}, that {@code getStateValue(key)} reads. */
    public static String stateVariable(String key) {
        return Scope.STATE_PREFIX + key;
    }

    private static Template templateOf(Expression<String> expression) {
        if (expression instanceof CompiledExpression<String> compiled) return compiled.template();
        throw new IllegalArgumentException("not compiled by ExpressionLanguage: " + expression.text());
    }

    private static Template template(String text, Environment environment) {
        return new Compiler(environment).template(text, TemplateParser.property(text, environment.parameters()));
    }
}
