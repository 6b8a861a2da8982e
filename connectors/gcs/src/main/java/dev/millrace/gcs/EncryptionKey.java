package dev.millrace.gcs;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Secret;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A key of the customer's own, which Cloud Storage uses for one object and does not keep. */
final class EncryptionKey {
    static final String PROPERTY = "Server Side Encryption Key";
    static final String PROPERTY_23 = "gcs-server-side-encryption-key";

    /** 32 bytes in Base64. */
    private static final Pattern FORM = Pattern.compile("[A-Za-z0-9+/]{43}=");

    private EncryptionKey() {}

    /** An empty result is refused too, or a missing attribute would turn the encryption off. */
    static Optional<String> of(@Nullable Expression<Secret> setting, FlowFile file) {
        if (setting == null) return Optional.empty();
        String key = setting.evaluate(file).reveal().strip();
        if (FORM.matcher(key).matches()) return Optional.of(key);
        throw new BadDataException(
                '"' + PROPERTY + "\" is not an AES-256 key. Give 32 bytes in Base64, which are 44 characters.");
    }
}
