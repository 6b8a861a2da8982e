package dev.millrace.s3;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.s3.S3Utilities;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** The addresses of objects. The SDK runs its endpoint rules for each one, so it is asked only once for a bucket. */
final class Urls {
    private static final String ANY_KEY = "k";

    private final S3Utilities utilities;
    private final Map<String, String> prefixes = new ConcurrentHashMap<>();

    Urls(S3Utilities utilities) {
        this.utilities = utilities;
    }

    String of(String bucket, String key) {
        return prefixes.computeIfAbsent(bucket, this::prefix) + SdkHttpUtils.urlEncodeIgnoreSlashes(key);
    }

    private String prefix(String bucket) {
        String url =
                utilities.getUrl(object -> object.bucket(bucket).key(ANY_KEY)).toExternalForm();
        return url.substring(0, url.length() - ANY_KEY.length());
    }
}
