package dev.millrace.flow.text;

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
}
