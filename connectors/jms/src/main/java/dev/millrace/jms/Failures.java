package dev.millrace.jms;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts what a vendor's client says into words that hold no password. */
final class Failures {
    private static final String STARS = "********";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)pass|pwd|secret|token|credential");
    private static final Pattern SECRET_OPTION =
            Pattern.compile("(?i)((?:password|pwd|secret|token)\\w*+=)([^&;\\s]++)");
    private static final Pattern SIGN_IN = Pattern.compile("(//[^:/@\\s]*+:)([^@/\\s]++)(?=@)");
    private static final int MAX_CAUSES = 4;

    private Failures() {}

    /** One line, with no full stop. */
    static String explain(Throwable failure, List<String> secrets) {
        String text = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .map(cause -> Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName()))
                .map(message -> message.strip().replaceFirst("\\.$", ""))
                .distinct()
                .collect(Collectors.joining(": "));
        return masked(text, secrets).replaceAll("\\s+", " ");
    }

    static String masked(String text, List<String> secrets) {
        String masked = text;
        for (String secret : secrets) {
            if (!secret.isEmpty()) masked = masked.replace(secret, STARS);
        }
        masked = SECRET_OPTION.matcher(masked).replaceAll("$1" + STARS);
        return SIGN_IN.matcher(masked).replaceAll("$1" + STARS);
    }

    /** The values of the properties whose names suggest a secret. */
    static List<String> secretsAmong(Map<String, String> properties) {
        return properties.entrySet().stream()
                .filter(property -> SECRET_NAME.matcher(property.getKey()).find())
                .map(Map.Entry::getValue)
                .toList();
    }
}
