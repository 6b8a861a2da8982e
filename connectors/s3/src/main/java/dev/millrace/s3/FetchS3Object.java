package dev.millrace.s3;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.Download;
import dev.millrace.stores.FetchStep;
import dev.millrace.stores.StoreException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.RequestPayer;

/**
 * Replaces each FlowFile's content with the S3 object that it names. The object's user metadata become attributes. A
 * download that breaks goes on where it stopped, if the object is still the same.
 */
@Component(
        nifi = "org.apache.nifi.processors.aws.s3.FetchS3Object",
        bundle = Clients.BUNDLE,
        routes = {"success: With the object as its content.", "failure: The object is not there, or S3 has refused."})
public final class FetchS3Object extends FetchStep implements WritesObject, WritesRefusal {
    /** Its content type. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /** If it has a Content-Disposition: the last part of the name that PutS3Object stored there, or else of its key. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /** What comes before that last part, if anything does. */
    @Writes
    static final String PATH = FlowFile.PATH;

    /** In that case, the whole name. */
    @Writes
    static final String ABSOLUTE_PATH = "absolute.path";

    /** The checksum that S3 keeps of it, in Base64. */
    @Writes
    static final String HASH = "hash.value";

    /** That checksum's kind, such as {@code CRC32}. */
    @Writes
    static final String HASH_ALGORITHM = "hash.algorithm";

    private static final String LENGTH = "Range Length";
    private static final String NO_LENGTH = "it must be at least 1 B. To read to the end, remove it.";

    /**
     * @param version The version to fetch, such as <code>${s3.version}</code>. By default, the latest.
     * @param encryption Holds the customer key that the object was written with, if it was.
     * @param requesterPays Whether you agree to be charged, as some buckets ask.
     * @param start How much to skip, such as {@code 1 KB}.
     * @param length The most to fetch.
     */
    public record Settings(
            @Include ObjectName name,
            @Property("Version") @Nullable Expression<String> version,
            @Include ClientSettings client,

            @Property(value = "Encryption Service", nifi23 = "encryption-service") @Nullable
            S3EncryptionService encryption,

            @Property(value = "Requester Pays", nifi23 = "requester-pays") @Default("false")
            boolean requesterPays,

            @Property(value = "Range Start", nifi23 = "range-start") @Nullable
            Expression<DataSize> start,

            @Property(value = LENGTH, nifi23 = "range-length") @Nullable
            Expression<DataSize> length) {}

    private final Settings settings;
    private final Clients clients;

    public FetchS3Object(Settings settings) {
        super(ListS3.LENGTH);
        this.settings = settings;
        clients = new Clients(settings.client());
        if (settings.length() != null && settings.length().constant().equals(Optional.of(new DataSize(0))))
            throw new SettingException(LENGTH, NO_LENGTH);
    }

    @Override
    protected Download find(FlowFile file) throws StoreException {
        ObjectPlace place = settings.name().place(file, clients);
        long start =
                settings.start() == null ? 0 : settings.start().evaluate(file).bytes();
        long length = settings.length() == null
                ? Long.MAX_VALUE
                : settings.length().evaluate(file).bytes();
        if (length == 0) throw new BadDataException("\"" + LENGTH + "\" is 0 for this FlowFile, and " + NO_LENGTH);
        var request = GetObjectRequest.builder()
                .bucket(place.bucket())
                .key(place.key())
                .versionId(ObjectName.optional(settings.version(), file))
                .requestPayer(settings.requesterPays() ? RequestPayer.REQUESTER : null)
                .checksumMode(place.site().isAws() ? ChecksumMode.ENABLED : null)
                .overrideConfiguration(Encryption.of(settings.encryption())::addKey)
                .build();
        return new ObjectDownload(place, request, start, length);
    }

    @Override
    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        super.turnAway(Faults.describe(file, refusal), refusal, out);
    }

    @Override
    public void close() {
        clients.close();
    }
}
