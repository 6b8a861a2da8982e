package dev.millrace.sql;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes passwords out of a JDBC URL, and out of what a driver says. */
final class Redactor {
    private static final String STARS = "********";
    private static final String SECRET_WORD = "(?:pass|pwd|secret|token|key|credential)";
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)" + SECRET_WORD);
    private static final Pattern SECRET_OPTION =
            Pattern.compile("(?i)" + SECRET_WORD + "[\\w.-]*+\\s*+=\\s*+(\\{[^}]*+}|[^&;]++)");

    /** {@code //user:password@host}, or Oracle's {@code :user/password@host}. */
    private static final Pattern SIGN_IN = Pattern.compile("(?:(?<=//)[^:/@;?]*+:|(?<=:)[^:/@;?]++/)(.*)@");

    private static final Pattern OPTIONS = Pattern.compile("(?is)[?;].*|[\\w.-]*" + SECRET_WORD + "[\\w.-]*+\\s*+=.*");
    private static final Pattern QUOTED_URL = Pattern.compile("jdbc:\\S+");

    private final String address;
    private final List<String> secrets;

    Redactor(String url, Collection<String> knownSecrets) {
        var found = new ArrayList<>(knownSecrets);
        SECRET_OPTION.matcher(url).results().forEach(option -> found.add(option.group(1)));
        signIn(url).ifPresent(signIn -> {
            // A driver that does not expect a password there cuts it up, and complains of one piece.
            found.add(signIn.group(1));
            found.addAll(List.of(signIn.group(1).split("[:/?@,;&]")));
        });
        this.address = withoutCredentials(url);
        this.secrets = found.stream()
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    static boolean soundsSecret(String propertyName) {
        return SECRET_NAME.matcher(propertyName).find();
    }

    static String withoutCredentials(String url) {
        String anonymous = signIn(url).map(signIn -> signIn.replaceFirst("")).orElse(url);
        return OPTIONS.matcher(anonymous).replaceFirst("");
    }

    String address() {
        return address;
    }

    /** One line, with no full stop. */
    String explain(Throwable failure) {
        String text = Objects.requireNonNullElseGet(failure.getMessage(), failure::toString);
        if (failure.getCause() instanceof IOException cause) text += " (" + cause + ")";
        for (String secret : secrets) text = text.replace(secret, STARS);
        text = QUOTED_URL.matcher(text).replaceAll(Matcher.quoteReplacement(address));
        return text.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
    }

    private static Optional<Matcher> signIn(String url) {
        Matcher signIn = SIGN_IN.matcher(url);
        // In //host:5432/db?user=me@example.com the @ belongs to an option.
        boolean found = signIn.find() && !signIn.group(1).matches("\\d+[/;?,].*=.*");
        return found ? Optional.of(signIn) : Optional.empty();
    }
}
