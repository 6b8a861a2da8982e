package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.listing.Listed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ObjectVersion;

/** One object of a listing, or one version of it. Its tags and metadata are asked for only if it is sent. */
record ListedObject(Listing listing, ObjectVersion object) implements Listed {
    private static final Type TEXTS = new Type.MapOf(Type.Simple.STRING, true);

    private static final Schema SCHEMA = new Schema(List.of(
            Field.required("key", Type.Simple.STRING),
            Field.required("bucket", Type.Simple.STRING),
            Field.optional("owner", Type.Simple.STRING),
            Field.required("etag", Type.Simple.STRING),
            Field.required("lastModified", Type.Simple.TIMESTAMP),
            Field.required("size", Type.Simple.LONG),
            Field.required("storageClass", Type.Simple.STRING),
            Field.required("latest", Type.Simple.BOOLEAN),
            Field.optional("versionId", Type.Simple.STRING),
            Field.optional("tags", TEXTS),
            Field.optional("userMetadata", TEXTS)));

    private static final AttributeNames NAMES = AttributeNames.of(
            ListS3.FILENAME,
            ListS3.BUCKET,
            ListS3.REGION,
            ListS3.OWNER,
            ListS3.ETAG,
            ListS3.MODIFIED,
            ListS3.LENGTH,
            ListS3.STORAGE_CLASS,
            ListS3.LATEST,
            ListS3.VERSION);

    /** The version of what was written before the bucket kept versions. */
    private static final String NO_VERSION = "null";

    @Override
    public String key() {
        return object.versionId() == null ? object.key() : object.key() + "?" + object.versionId();
    }

    @Override
    public long modified() {
        return object.lastModified().toEpochMilli();
    }

    @Override
    public String version() {
        return etag();
    }

    @Override
    public FlowFile describe(FlowFile empty) {
        FlowFile file = empty.with(
                NAMES,
                object.key(),
                bucket(),
                listing.site().region(),
                owner(),
                etag(),
                modified(),
                object.size(),
                storageClass(),
                isLatest(),
                object.versionId());
        return new ObjectAttributes()
                .setAll(ListS3.TAG, requireNonNullElse(tags(), Map.of()))
                .setAll(ListS3.METADATA, requireNonNullElse(metadata(), Map.of()))
                .addTo(file);
    }

    @Override
    public DataRecord toRecord() {
        return DataRecord.of(
                SCHEMA,
                object.key(),
                bucket(),
                owner(),
                etag(),
                object.lastModified(),
                object.size(),
                storageClass(),
                isLatest(),
                NO_VERSION.equals(object.versionId()) ? null : object.versionId(),
                tags(),
                metadata());
    }

    private String bucket() {
        return listing.settings().bucket();
    }

    private String etag() {
        return ObjectAttributes.unquoted(requireNonNullElse(object.eTag(), ""));
    }

    private @Nullable String owner() {
        return object.owner() == null ? null : object.owner().id();
    }

    private String storageClass() {
        return requireNonNullElse(object.storageClassAsString(), "STANDARD");
    }

    private boolean isLatest() {
        return Boolean.TRUE.equals(object.isLatest());
    }

    private @Nullable Map<String, String> tags() {
        if (!listing.settings().tags()) return null;
        return ask("read the tags of", s3 -> {
            var tags = new LinkedHashMap<String, String>();
            s3.getObjectTagging(request -> request.bucket(bucket())
                            .key(object.key())
                            .versionId(object.versionId())
                            .requestPayer(listing.settings().payer()))
                    .tagSet()
                    .forEach(tag -> tags.put(tag.key(), tag.value()));
            return tags;
        });
    }

    private @Nullable Map<String, String> metadata() {
        if (!listing.settings().metadata()) return null;
        return ask(
                "read the metadata of",
                s3 -> s3.headObject(request -> request.bucket(bucket())
                                .key(object.key())
                                .versionId(object.versionId())
                                .requestPayer(listing.settings().payer()))
                        .metadata());
    }

    /** One object that may not be looked at must not hold up the listing. */
    private @Nullable Map<String, String> ask(String verb, Function<S3Client, Map<String, String>> request) {
        try {
            return new ObjectPlace(listing.site(), bucket(), object.key()).call(verb, request);
        } catch (StoreException e) {
            listing.context().report(Severity.WARN, e.getMessage() + " It is listed without.");
            return null;
        }
    }
}
