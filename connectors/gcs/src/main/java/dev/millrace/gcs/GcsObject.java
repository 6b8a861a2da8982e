package dev.millrace.gcs;

import static dev.millrace.api.record.Type.Simple.INT;
import static dev.millrace.api.record.Type.Simple.LONG;
import static dev.millrace.api.record.Type.Simple.STRING;
import static dev.millrace.api.record.Type.Simple.TIMESTAMP;
import static java.util.Objects.requireNonNull;

import com.google.cloud.storage.Acl;
import com.google.cloud.storage.BlobInfo;
import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.stores.listing.Listed;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What Cloud Storage says of an object, as attributes or as a record. It is small, since a listing holds many. */
final class GcsObject implements Listed, ObjectAttributes {
    /** @param field null if records leave it out */
    private record Fact(String attribute, @Nullable Field field, Function<BlobInfo, @Nullable Object> value) {
        Fact(String attribute, String field, Type type, Function<BlobInfo, @Nullable Object> value) {
            this(attribute, Field.optional(field, type), value);
        }
    }

    /** Those of a record come first, in its order. */
    private static final List<Fact> FACTS = List.of(
            new Fact(BUCKET, Field.required("bucket", STRING), BlobInfo::getBucket),
            new Fact(KEY, Field.required("name", STRING), BlobInfo::getName),
            new Fact(SIZE, "size", LONG, BlobInfo::getSize),
            new Fact(CACHE_CONTROL, "cacheControl", STRING, BlobInfo::getCacheControl),
            new Fact(COMPONENT_COUNT, "componentCount", INT, BlobInfo::getComponentCount),
            new Fact(CONTENT_DISPOSITION, "contentDisposition", STRING, BlobInfo::getContentDisposition),
            new Fact(CONTENT_ENCODING, "contentEncoding", STRING, BlobInfo::getContentEncoding),
            new Fact(CONTENT_LANGUAGE, "contentLanguage", STRING, BlobInfo::getContentLanguage),
            new Fact(CRC32C, "crc32c", STRING, BlobInfo::getCrc32c),
            new Fact(CREATE_TIME, "createTime", TIMESTAMP, blob -> instant(blob.getCreateTimeOffsetDateTime())),
            new Fact(UPDATE_TIME, "updateTime", TIMESTAMP, blob -> instant(blob.getUpdateTimeOffsetDateTime())),
            new Fact(
                    ENCRYPTION_ALGORITHM,
                    "encryptionAlgorithm",
                    STRING,
                    blob -> encryption(blob, BlobInfo.CustomerEncryption::getEncryptionAlgorithm)),
            new Fact(
                    ENCRYPTION_SHA256,
                    "encryptionKeySha256",
                    STRING,
                    blob -> encryption(blob, BlobInfo.CustomerEncryption::getKeySha256)),
            new Fact(ETAG, "etag", STRING, BlobInfo::getEtag),
            new Fact(GENERATED_ID, "generatedId", STRING, BlobInfo::getGeneratedId),
            new Fact(GENERATION, "generation", LONG, BlobInfo::getGeneration),
            new Fact(MD5, "md5", STRING, BlobInfo::getMd5),
            new Fact(MEDIA_LINK, "mediaLink", STRING, BlobInfo::getMediaLink),
            new Fact(METAGENERATION, "metageneration", LONG, BlobInfo::getMetageneration),
            new Fact(OWNER, "owner", STRING, blob -> name(blob.getOwner())),
            new Fact(OWNER_TYPE, "ownerType", STRING, blob -> kind(blob.getOwner())),
            new Fact(URI, "uri", STRING, BlobInfo::getSelfLink),
            new Fact(ACL_OWNER, null, blob -> holders(blob, Acl.Role.OWNER)),
            new Fact(ACL_WRITER, null, blob -> holders(blob, Acl.Role.WRITER)),
            new Fact(ACL_READER, null, blob -> holders(blob, Acl.Role.READER)));

    private static final AttributeNames NAMES =
            AttributeNames.of(FACTS.stream().map(Fact::attribute).toList());
    private static final Schema SCHEMA =
            new Schema(FACTS.stream().map(Fact::field).filter(Objects::nonNull).toList());

    private final @Nullable Object[] values = new Object[FACTS.size()];
    private final String name;
    private final long generation;
    private final @Nullable String contentType;
    private final boolean isOneOfMany;

    /** @param isOneOfMany whether other generations of it may be listed beside it */
    GcsObject(BlobInfo blob, boolean isOneOfMany) {
        for (int i = 0; i < values.length; i++) values[i] = FACTS.get(i).value().apply(blob);
        name = blob.getName();
        generation = blob.getGeneration();
        contentType = blob.getContentType();
        this.isOneOfMany = isOneOfMany;
    }

    GcsObject(BlobInfo blob) {
        this(blob, false);
    }

    @Override
    public String key() {
        return isOneOfMany ? name + "#" + generation : name;
    }

    @Override
    public long modified() {
        return ((Instant) requireNonNull(values[NAMES.indexOf(UPDATE_TIME)])).toEpochMilli();
    }

    @Override
    public String version() {
        return Long.toString(generation);
    }

    @Override
    public FlowFile describe(FlowFile file) {
        return describeUnderItsOwnName(file.with(FlowFile.FILENAME, name));
    }

    /** As {@link #describe}, but the FlowFile keeps its filename. */
    FlowFile describeUnderItsOwnName(FlowFile file) {
        @Nullable Object[] texts = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value != null)
                texts[i] = value instanceof Instant time ? Long.toString(time.toEpochMilli()) : value.toString();
        }
        return (contentType == null ? file : file.with(MIME_TYPE, contentType)).with(NAMES, texts);
    }

    @Override
    public DataRecord toRecord() {
        return DataRecord.of(SCHEMA, Arrays.copyOf(values, SCHEMA.fields().size()));
    }

    private static @Nullable Instant instant(@Nullable OffsetDateTime time) {
        return time == null ? null : time.toInstant();
    }

    private static @Nullable String encryption(BlobInfo blob, Function<BlobInfo.CustomerEncryption, String> part) {
        return blob.getCustomerEncryption() == null ? null : part.apply(blob.getCustomerEncryption());
    }

    private static @Nullable String name(Acl.@Nullable Entity entity) {
        return switch (entity) {
            case Acl.User user -> user.getEmail();
            case Acl.Group group -> group.getEmail();
            case Acl.Domain domain -> domain.getDomain();
            case Acl.Project project -> project.getProjectId();
            case null, default -> null;
        };
    }

    private static @Nullable String kind(Acl.@Nullable Entity entity) {
        return entity == null || name(entity) == null
                ? null
                : entity.getType().name().toLowerCase(Locale.ROOT);
    }

    private static @Nullable String holders(BlobInfo blob, Acl.Role role) {
        if (blob.getAcl() == null) return null;
        String names = blob.getAcl().stream()
                .filter(entry -> role.equals(entry.getRole()))
                .map(entry -> name(entry.getEntity()))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(","));
        return names.isEmpty() ? null : names;
    }
}
