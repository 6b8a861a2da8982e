package dev.millrace.s3;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/**
 * Keys that are given outright.
 *
 * @param id The id of an access key.
 * @param secret That key's secret.
 * @param file A Java properties file with {@code accessKey} and {@code secretKey}, in place of those two. It is read
 *     when the first request is made.
 */
public record Keys(
        @Property(value = ID, nifi23 = "Access Key", environment = true) @Nullable
        Secret id,

        @Property(value = SECRET, nifi23 = "Secret Key", environment = true) @Nullable
        Secret secret,

        @Property(FILE) @Nullable Path file) {
    static final String ID = "Access Key ID";
    static final String FILE = "Credentials File";
    private static final String SECRET = "Secret Access Key";

    public Keys {
        if (isGiven(id) != isGiven(secret)) {
            throw new SettingException(
                    isGiven(id) ? SECRET : ID,
                    "a key needs both \"%s\" and \"%s\". Give it a value.".formatted(ID, SECRET));
        }
        if (isGiven(id) && file != null)
            throw new SettingException(FILE, "\"" + ID + "\" is set too. Remove one of the two.");
    }

    boolean hasPair() {
        return isGiven(id);
    }

    /** Empty if no keys are given. */
    Optional<AwsCredentialsProvider> read() {
        if (file != null) return Optional.of(read(file));
        if (!hasPair()) return Optional.empty();
        return Optional.of(
                pair(requireNonNull(id).reveal(), requireNonNull(secret).reveal()));
    }

    private static AwsCredentialsProvider read(Path file) {
        var lines = new Properties();
        try {
            lines.load(new StringReader(Files.readString(file).replace("\uFEFF", "")));
        } catch (IOException | IllegalArgumentException e) {
            throw new OutageException("Cannot read the " + FILE + " " + file + " (" + e + ").", e);
        }
        String id = lines.getProperty("accessKey", "");
        String secret = lines.getProperty("secretKey", "");
        if (id.isBlank() || secret.isBlank()) {
            throw new OutageException("The " + FILE + " " + file + " needs the lines accessKey=... and secretKey=..."
                    + " For a file in the format of ~/.aws/credentials, use \"Profile Name\".");
        }
        return pair(id, secret);
    }

    private static AwsCredentialsProvider pair(String id, String secret) {
        return StaticCredentialsProvider.create(AwsBasicCredentials.create(id.strip(), secret.strip()));
    }

    private static boolean isGiven(@Nullable Secret value) {
        return value != null && !value.reveal().isBlank();
    }
}
