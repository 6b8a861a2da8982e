package dev.millrace.flow.text;

import dev.millrace.expression.ExpressionLanguage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a flow can have in the place of a sensitive value. */
public final class SecretText {
    private static final Pattern ENCRYPTED = Pattern.compile("enc\\{\\p{XDigit}+}");
    private static final Pattern REFERENCE = Pattern.compile("#\\{[^{}]+}|\\$\\{[\\w.]+}");

    private SecretText() {}

    /** Whether it comes from a NiFi's own {@code flow.json}, and only that NiFi can read it. */
    public static boolean isEncrypted(@Nullable String text) {
        return text != null
                && text.startsWith("enc{")
                && ENCRYPTED.matcher(text).matches();
    }

    /** Whether it is empty, or only names a parameter or a variable. */
    public static boolean revealsNothing(String text) {
        return text.isEmpty() || REFERENCE.matcher(text).matches();
    }

    /**
     * Whether the text of a sensitive property is a secret itself. One that is built around a parameter, such as
     * <code>Bearer #{token}</code>, is not.
     */
    public static boolean isLiteral(String text, Predicate<String> isParameter) {
        return !revealsNothing(text) && parametersIn(text).stream().noneMatch(isParameter);
    }

    /** The names of the parameters that a text refers to. */
    public static List<String> parametersIn(@Nullable String text) {
        if (text == null || !text.contains("#{")) return List.of();
        var names = new ArrayList<String>();
        ExpressionLanguage.substituteParameters(text, name -> {
            names.add(name);
            return "";
        });
        return names;
    }

    /** A name for the parameter that is to hold a property's secret, such as {@code database.password}. */
    public static String parameterName(String owner, String property) {
        String words = (owner + " " + property)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        return words.isEmpty() ? "secret" : words.replace(' ', '.');
    }
}
