package dev.millrace.gcs;

import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage.PredefinedAcl;
import com.google.common.net.PercentEscaper;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.stores.PutStep;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes each FlowFile's content as an object of Google Cloud Storage. The object appears whole or not at all, and only
 * if Cloud Storage finds the same CRC32C checksum as was sent.
 */
@Component(
        nifi = "org.apache.nifi.processors.gcp.storage.PutGCSObject",
        bundle = GcsClient.BUNDLE,
        routes = {"success: once it is stored", "failure: unchanged, if Cloud Storage refuses it"})
public final class PutGCSObject extends PutStep implements ObjectAttributes {
    private static final String GIVEN_CRC32C = "CRC32C Checksum";
    private static final String GIVEN_MD5 = "MD5 Hash";

    /** What a header's parameter may hold with no quotes or escapes (RFC 8187), besides letters and digits. */
    private static final String PLAIN = "!#$&+-.^_`|~";

    /**
     * @param contentType The object's Content-Type. If it is empty, `application/octet-stream`.
     * @param crc32c The CRC32C that the content must have, in Base64. Other content goes to `failure`.
     * @param md5 The MD5 hash that it must have, in Base64.
     * @param access Who may use the object. By default, those whom the bucket names.
     * @param encryptionKey An AES-256 key in Base64, without which the object cannot be read.
     * @param overwrite Whether to replace an object of the same name. If not, the FlowFile goes to `failure`.
     * @param disposition How browsers should offer the object, under the FlowFile's `filename`.
     * @param gzip Whether to compress uploads of up to 1 MB on their way. What is stored is the same.
     * @param metadata The object's own metadata: a key for each property.
     */
    @Unsupported(
            value = "Resource Transfer Source",
            unless = {"FLOWFILE_CONTENT", "FlowFile Content"},
            advice = "Read the file into the FlowFile first, as FetchFile does.")
    @NoEffect(value = "File Resource Service", because = "The FlowFile's content is what is written.")
    public record Settings(
            @Include ObjectName name,

            @Property(value = "Content Type", nifi23 = "gcs-content-type") @Default("${mime.type}")
            Expression<String> contentType,

            @Property(value = GIVEN_CRC32C, nifi23 = "gcs-object-crc32c") @Nullable
            Expression<String> crc32c,

            @Property(value = GIVEN_MD5, formerly = "gcs-object-md5", since = Since.MILLRACE) @Nullable
            Expression<String> md5,

            @Property(value = "Object ACL", nifi23 = "gcs-object-acl") @Nullable
            Access access,

            @Property(value = EncryptionKey.PROPERTY, nifi23 = EncryptionKey.PROPERTY_23) @Nullable
            Expression<Secret> encryptionKey,

            @Property(value = "Overwrite Object", nifi23 = "gcs-overwrite-object") @Default("true")
            boolean overwrite,

            @Property(value = "Content Disposition Type", nifi23 = "gcs-content-disposition-type") @Nullable
            Disposition disposition,

            @Property(value = "GZIP Compression Enabled", nifi23 = "gzip.content.enabled") @Default("true")
            boolean gzip,

            @Include ClientSettings client,
            @Dynamic SequencedMap<String, Expression<String>> metadata) {}

    /** Google's predefined access lists. In each, the uploader owns the object. */
    public enum Access {
        /** Everyone with a Google account may read and write. */
        @Choice(value = "ALL_AUTHENTICATED_USERS", label = "All Authenticated Users")
        ALL_AUTHENTICATED_USERS,
        /** Everyone with a Google account may read. */
        @Choice(value = "AUTHENTICATED_READ", label = "Authenticated Read")
        AUTHENTICATED_READ,
        /** The bucket's owners own it too. */
        @Choice(value = "BUCKET_OWNER_FULL_CONTROL", label = "Bucket Owner Full Control")
        BUCKET_OWNER_FULL_CONTROL,
        /** The bucket's owners may read. */
        @Choice(value = "BUCKET_OWNER_READ", label = "Bucket Owner Read Only")
        BUCKET_OWNER_READ,
        /** Nobody else. */
        @Choice(value = "PRIVATE", label = "Private")
        PRIVATE,
        /** The project's members, by their roles. */
        @Choice(value = "PROJECT_PRIVATE", label = "Project Private")
        PROJECT_PRIVATE,
        /** Anyone on the Internet may read. */
        @Choice(value = "PUBLIC_READ", label = "Public Read Only")
        PUBLIC_READ
    }

    public enum Disposition {
        /** Shown in the browser. */
        @Choice(value = "inline", label = "Inline")
        INLINE,
        /** Saved as a file. */
        @Choice(value = "attachment", label = "Attachment")
        ATTACHMENT
    }

    private final Settings settings;
    private final GcsClient client;

    public PutGCSObject(Settings settings) {
        this.settings = settings;
        client = new GcsClient(settings.client());
    }

    @Override
    protected Written put(FlowFile file) throws IOException {
        BlobId id = settings.name().of(file, null);
        var upload = new ObjectUpload(
                metadata(id, file),
                EncryptionKey.of(settings.encryptionKey(), file),
                Optional.ofNullable(settings.access()).map(access -> PredefinedAcl.valueOf(access.name())),
                settings.overwrite(),
                settings.gzip());
        BlobInfo stored = upload.send(file.content(), client);
        return Written.at(id.toGsUtilUri(), new GcsObject(stored).describeUnderItsOwnName(file));
    }

    private BlobInfo metadata(BlobId id, FlowFile file) throws IOException {
        String crc32c = Checksums.crc32c(file.content());
        if (settings.crc32c() != null) compare(GIVEN_CRC32C, settings.crc32c().evaluate(file), crc32c);
        if (settings.md5() != null) compare(GIVEN_MD5, settings.md5().evaluate(file), Checksums.md5(file.content()));

        BlobInfo.Builder object = BlobInfo.newBuilder(id).setCrc32c(crc32c);
        String type = settings.contentType().evaluate(file);
        if (type.chars().anyMatch(Character::isISOControl))
            throw new BadDataException(
                    "\"Content Type\" gives text with a line break or the like, which no header can hold.");
        if (!type.isBlank()) object.setContentType(type);
        if (settings.disposition() != null)
            object.setContentDisposition(header(settings.disposition(), file.toString()));
        var own = new LinkedHashMap<String, String>();
        settings.metadata().forEach((key, value) -> own.put(key, value.evaluate(file)));
        if (!own.isEmpty()) object.setMetadata(own);
        return object.build();
    }

    private static void compare(String property, String given, String found) {
        if (given.isBlank() || given.strip().equals(found)) return;
        throw new BadDataException("\"%s\" is %s, but the content has %s (in Base64). Nothing was written."
                .formatted(property, given, found));
    }

    private static String header(Disposition disposition, String filename) {
        String escaped = new PercentEscaper(PLAIN, false).escape(filename);
        return disposition.name().toLowerCase(Locale.ROOT)
                + (escaped.equals(filename) ? "; filename=" : "; filename*=UTF-8''")
                + escaped;
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
