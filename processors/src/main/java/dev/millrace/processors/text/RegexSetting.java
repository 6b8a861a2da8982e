package dev.millrace.processors.text;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.RecentResults;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.Piece;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression with Expression Language in it. What an expression gives stands for itself. */
final class RegexSetting {
    private final List<Piece> pieces;
    private final Function<String, Regex> compiled;
    private final @Nullable Regex constant;
    private final int groupCount;

    /** @throws SettingException if the part that the author wrote is no regular expression */
    RegexSetting(String property, Expression<String> setting, int flags) {
        pieces = Piece.of(setting);
        compiled = new RecentResults<>(text -> new Regex(text, flags));
        boolean fixed = pieces.stream().allMatch(piece -> piece.fixed() != null);
        try {
            Regex sample = compiled.apply(join(expression -> "x"));
            constant = fixed ? sample : null;
            groupCount = sample.groupCount();
        } catch (IllegalArgumentException e) {
            throw new SettingException(property, e.getMessage() + ".");
        }
    }

    int groupCount() {
        return groupCount;
    }

    Regex evaluate(FlowFile file) {
        if (constant != null) return constant;
        try {
            return compiled.apply(join(expression -> Pattern.quote(expression.evaluate(file))));
        } catch (IllegalArgumentException e) {
            throw new BadDataException(e.getMessage() + ". Check the attributes that it uses.", e);
        }
    }

    private String join(Function<Expression<String>, String> valueOf) {
        var text = new StringBuilder();
        for (Piece piece : pieces)
            text.append(piece.fixed() != null ? piece.fixed() : valueOf.apply(piece.expression()));
        return text.toString();
    }
}
