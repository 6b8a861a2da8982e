package dev.millrace.s3;

import dev.millrace.stores.StoreException;
import java.util.function.Function;
import software.amazon.awssdk.services.s3.S3Client;

/** Where one object is. It prints as {@code s3://bucket/key}. */
record ObjectPlace(Site site, String bucket, String key) {
    /** As {@link Site#call}, with a verb such as "read". */
    <T> T call(String verb, Function<S3Client, T> request) throws StoreException {
        return site.call(verb + " " + this, request);
    }

    String url() {
        return site.urls().of(bucket, key);
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}
