package dev.millrace.processors.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Condition;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.expression.RecentResults;
import dev.millrace.expression.Regex;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** One of RouteText's conditions, made ready for one FlowFile. */
interface LineTest {
    /**
     * @param text the line without its break, and trimmed if that is asked for
     * @param line the line as it stands
     * @param number from 1
     */
    boolean test(String text, String line, long number);

    static Function<FlowFile, LineTest> compile(
            String property, Expression<String> setting, RouteText.Settings settings) {
        boolean ignoreCase = settings.ignoreCase();
        return switch (settings.matching()) {
            case STARTS -> comparing(setting, ignoreCase, String::startsWith);
            case ENDS -> comparing(setting, ignoreCase, String::endsWith);
            case CONTAINS -> comparing(setting, ignoreCase, String::contains);
            case EQUALS -> comparing(setting, false, ignoreCase ? String::equalsIgnoreCase : String::equals);
            case MATCHES_REGEX -> searching(property, setting, ignoreCase, Regex.Search::matchesAll);
            case CONTAINS_REGEX -> searching(property, setting, ignoreCase, Regex.Search::find);
            case EXPRESSION -> evaluating(property, setting);
        };
    }

    private static Function<FlowFile, LineTest> comparing(
            Expression<String> setting, boolean inLowerCase, BiPredicate<String, String> comparison) {
        UnaryOperator<String> fold = inLowerCase ? text -> text.toLowerCase(Locale.ROOT) : UnaryOperator.identity();
        return file -> {
            String wanted = fold.apply(setting.evaluate(file));
            return (text, line, number) -> comparison.test(fold.apply(text), wanted);
        };
    }

    /** Here, unlike in the other steps, NiFi takes what an expression gives as part of the regular expression. */
    private static Function<FlowFile, LineTest> searching(
            String property, Expression<String> setting, boolean ignoreCase, Predicate<Regex.Search> requirement) {
        var compiled = new RecentResults<>(text -> new Regex(text, ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
        try {
            setting.constant().ifPresent(compiled::apply);
        } catch (IllegalArgumentException e) {
            throw new SettingException(property, e.getMessage() + ".");
        }
        return file -> {
            Regex.Search search = compiled.apply(setting.evaluate(file)).newSearch();
            return (text, line, number) -> requirement.test(search.in(text));
        };
    }

    private static Function<FlowFile, LineTest> evaluating(String property, Expression<String> setting) {
        try {
            Condition condition = ExpressionLanguage.asCondition(setting);
            return file -> (text, line, number) ->
                    condition.evaluate(file, Map.of("line", line, "lineNo", Long.toString(number)));
        } catch (SyntaxException e) {
            throw new SettingException(property, requireNonNull(e.getMessage()));
        }
    }
}
