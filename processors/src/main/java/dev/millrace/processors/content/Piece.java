package dev.millrace.processors.content;

import dev.millrace.api.Expression;
import dev.millrace.expression.ExpressionLanguage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of a setting's value: text that the flow's author fixed, or else an expression, whose value is data. */
public record Piece(@Nullable String fixed, Expression<String> expression) {
    public static List<Piece> of(Expression<String> setting) {
        return ExpressionLanguage.parts(setting).stream()
                .map(part -> new Piece(
                        part.text().startsWith("${") ? null : part.constant().orElse(null), part))
                .toList();
    }
}
