package dev.millrace.gcs;

import com.google.cloud.storage.BlobId;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which object a FlowFile stands for.
 *
 * @param bucket The bucket's name, without `gs://`.
 * @param key The object's name in it.
 */
public record ObjectName(
        @Property(value = "Bucket", nifi23 = "gcs-bucket") @Default("${gcs.bucket}")
        Expression<String> bucket,

        @Property(value = "Key", nifi23 = "gcs-key", formerly = "Name") @Default("${filename}")
        Expression<String> key) {
    private static final Pattern BUCKET = Pattern.compile("[a-z0-9][-_.a-z0-9]*");

    /** @param generation null for the live one */
    BlobId of(FlowFile file, @Nullable Expression<Long> generation) {
        String bucketName = bucket.evaluate(file);
        String name = key.evaluate(file);
        if (!isBucket(bucketName))
            throw new BadDataException("\"Bucket\" is %s, and %s".formatted(bucket.text(), notABucket(bucketName)));
        // In a request's path these would address the bucket itself.
        if (name.isEmpty() || name.equals(".") || name.equals(".."))
            throw new BadDataException(
                    "\"Key\" is %s, and \"%s\" cannot be an object's name.".formatted(key.text(), name));
        return BlobId.of(bucketName, name, generation == null ? null : generation.evaluate(file));
    }

    static boolean isBucket(String name) {
        return BUCKET.matcher(name).matches();
    }

    static String notABucket(String name) {
        return "\"" + name
                + "\" cannot be a bucket's name. Give the name alone, in small letters, without gs:// or a folder.";
    }
}
