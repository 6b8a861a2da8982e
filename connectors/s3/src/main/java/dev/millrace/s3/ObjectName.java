package dev.millrace.s3;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import org.jspecify.annotations.Nullable;

/**
 * Names the object of each FlowFile.
 *
 * @param bucket The bucket. What follows a slash in it goes before the key.
 * @param key The object's whole name within the bucket.
 */
public record ObjectName(
        @Property(BUCKET) @Default("${s3.bucket}") Expression<String> bucket,
        @Property(KEY) @Default("${filename}") Expression<String> key) {
    static final String BUCKET = "Bucket";
    private static final String KEY = "Object Key";

    /** A request with no key would go to the bucket itself. */
    ObjectPlace place(FlowFile file, Clients clients) {
        String where = required(BUCKET, bucket, file);
        String name = required(KEY, key, file);
        int slash = where.startsWith("arn:") ? -1 : where.indexOf('/');
        if (slash < 0) return new ObjectPlace(clients.siteOf(file), where, name);
        if (slash == 0 || where.contains("://")) {
            throw new BadDataException(
                    "\"" + where + "\" is not a bucket. Set \"" + BUCKET + "\" to the name alone, such as orders.");
        }
        String folder = where.substring(slash + 1) + (where.endsWith("/") ? "" : "/");
        return new ObjectPlace(clients.siteOf(file), where.substring(0, slash), folder + name);
    }

    /** Null if the setting is unset, or gives blank text. */
    static @Nullable String optional(@Nullable Expression<String> setting, FlowFile file) {
        String text = setting == null ? "" : setting.evaluate(file);
        return text.isBlank() ? null : text;
    }

    private static String required(String property, Expression<String> setting, FlowFile file) {
        String text = optional(setting, file);
        if (text != null) return text;
        throw new BadDataException(
                "\"%s\" is %s, which is empty for this FlowFile. Set that attribute, or the property."
                        .formatted(property, setting.text()));
    }
}
