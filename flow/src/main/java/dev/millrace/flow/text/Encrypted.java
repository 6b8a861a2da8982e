package dev.millrace.flow.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values in a NiFi's own {@code flow.json} that only that NiFi can read. */
public final class Encrypted {
    private static final Pattern FORM = Pattern.compile("enc\\{\\p{XDigit}+}");

    private Encrypted() {}

    public static boolean matches(@Nullable String text) {
        return text != null && text.startsWith("enc{") && FORM.matcher(text).matches();
    }
}
