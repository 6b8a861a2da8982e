package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.FlowFile;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The attributes that several steps make of S3's answers. */
final class ObjectAttributes {

    private static final Pattern EXPIRATION = Pattern.compile("expiry-date=\"([^\"]*)\", *rule-id=\"(.*)\"");

    private final Map<String, String> values = new LinkedHashMap<>();

    /** Leaves the attribute as it is if the value is null. */
    ObjectAttributes set(String name, @Nullable String value) {
        if (value != null) values.put(name, value);
        return this;
    }

    ObjectAttributes setAll(String prefix, Map<String, String> more) {
        more.forEach((name, value) -> set(prefix + name, value));
        return this;
    }

    ObjectAttributes identity(@Nullable String etag, @Nullable String version) {
        return set(WritesObject.ETAG, etag == null ? null : unquoted(etag)).set(WritesObject.VERSION, version);
    }

    /** When a lifecycle rule will delete the object. */
    ObjectAttributes expiration(@Nullable String header) {
        Matcher match = EXPIRATION.matcher(requireNonNullElse(header, ""));
        if (!match.matches()) return this;
        try {
            Instant time = DateTimeFormatter.RFC_1123_DATE_TIME.parse(match.group(1), Instant::from);
            return set(WritesObject.EXPIRY, Long.toString(time.toEpochMilli()))
                    .set(WritesObject.EXPIRY_RULE, urlDecoded(match.group(2)));
        } catch (DateTimeParseException notAsAwsWritesIt) {
            return this;
        }
    }

    ObjectAttributes encryption(@Nullable String algorithm, @Nullable String customerAlgorithm) {
        if (customerAlgorithm != null) return set(WritesObject.ENCRYPTION, "SSE_C");
        if (algorithm == null) return this;
        return set(WritesObject.ALGORITHM, algorithm)
                .set(WritesObject.ENCRYPTION, algorithm.startsWith("aws:kms") ? "SSE_KMS" : "SSE_S3");
    }

    FlowFile addTo(FlowFile file) {
        return file.with(values);
    }

    static String unquoted(String etag) {
        return etag.replace("\"", "");
    }

    /** Text that is not URL-encoded stays as it is. */
    static String urlDecoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException plain) {
            return text;
        }
    }
}
