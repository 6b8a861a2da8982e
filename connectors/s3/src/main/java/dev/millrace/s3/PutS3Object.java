package dev.millrace.s3;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.PutStep;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/**
 * Writes each FlowFile as an S3 object, in place of any that has its key. Readers see all of it or none. The parts of an
 * upload that fails are removed.
 */
@Component(
        nifi = "org.apache.nifi.processors.aws.s3.PutS3Object",
        bundle = Clients.BUNDLE,
        routes = {"success: S3 has stored it.", "failure: S3 has refused."})
public final class PutS3Object extends PutStep implements WritesObject, WritesRefusal {
    /** The object's key. */
    @Writes
    static final String KEY = "s3.key";

    /** Its storage class. */
    @Writes
    static final String STORAGE_CLASS = ListS3.STORAGE_CLASS;

    /** Its Content-Type, if that was set. */
    @Writes
    static final String TYPE = "s3.contenttype";

    /** Its Content-Disposition, if that was set. */
    @Writes
    static final String DISPOSITION = "s3.contentdisposition";

    /** Its Cache-Control, if that was set. */
    @Writes
    static final String CACHING = "s3.cachecontrol";

    /** Its user metadata, as lines of {@code name=value}. */
    @Writes
    static final String METADATA = "s3.usermetadata";

    /** How it was written: {@code putobject} or {@code multipartupload}. */
    @Writes
    static final String METHOD = "s3.apimethod";

    /** The id of the multipart upload. */
    @Writes
    static final String UPLOAD_ID = "s3.uploadId";

    /**
     * @param encryption How S3 is to encrypt it. By default, as the bucket says.
     * @param cipher The older way to ask for encryption. If set, it takes that service's place.
     * @param chunked Whether content may be signed piece by piece as it is sent. Turn it off for a store that lacks this.
     * @param pathStyle Whether the bucket goes in the path, not in the host name, even with no Endpoint Override URL.
     */
    @Unsupported(
            value = "Resource Transfer Source",
            unless = {"FLOWFILE_CONTENT", "FlowFile Content"},
            advice = "Fetch the file into the FlowFile first.")
    @NoEffect(value = "File Resource Service", because = "It belongs to another Resource Transfer Source.")
    public record Settings(
            @Include ObjectName name,
            @Include ClientSettings client,
            @Include ObjectHeaders headers,
            @Include Permissions permissions,

            @Property(value = "Encryption Service", nifi23 = "encryption-service") @Nullable
            S3EncryptionService encryption,

            @Property(value = "Server Side Encryption", nifi23 = "server-side-encryption") @Default("NONE")
            Cipher cipher,

            @Include PartSettings parts,

            @Property(value = "Use Chunked Encoding", nifi23 = "use-chunked-encoding") @Default("true")
            boolean chunked,

            @Property(value = "Use Path Style Access", nifi23 = "use-path-style-access") @Default("false")
            boolean pathStyle) {}

    public enum Cipher {
        /** The Encryption Service decides, or else the bucket. */
        @Choice("None")
        NONE,
        /** S3 encrypts, with a key of its own. */
        @Choice("AES256")
        AES256
    }

    private final Settings settings;
    private final Clients clients;
    private final Encryption encryption;
    private @Nullable OpenUploads open;
    private @Nullable UploadSweep sweep;

    public PutS3Object(Settings settings) {
        this.settings = settings;
        clients = new Clients(settings.client(), settings.pathStyle(), settings.chunked());
        encryption = settings.cipher() == Cipher.AES256 ? Encryption.BY_S3 : Encryption.of(settings.encryption());
    }

    @Override
    public void start(Context context) {
        open = new OpenUploads(clients, context);
        sweep = new UploadSweep(settings.parts(), clients, open, context);
    }

    @Override
    protected Written put(FlowFile file) throws IOException {
        ObjectPlace place = settings.name().place(file, clients);
        PutObjectRequest request = request(place, file);
        requireNonNull(open).abortDead();

        var upload = new ObjectUpload(place, request, encryption, file.content());
        long size = file.content().size();
        ObjectAttributes stored = size > settings.parts().threshold().bytes()
                ? upload.inParts(settings.parts().partSize(size), open)
                : upload.whole();
        requireNonNull(sweep).sweepIfDue(place.site(), place.bucket());

        String url = place.url();
        return Written.at(url, describe(request, stored).set(URL, url).addTo(file));
    }

    @Override
    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        super.turnAway(Faults.describe(file, refusal), refusal, out);
    }

    @Override
    public void close() {
        clients.close();
    }

    private PutObjectRequest request(ObjectPlace place, FlowFile file) {
        var request = PutObjectRequest.builder()
                .bucket(place.bucket())
                .key(place.key())
                .serverSideEncryption(encryption.algorithm())
                .ssekmsKeyId(encryption.kmsKeyId())
                .overrideConfiguration(encryption::addKey);
        settings.headers().addTo(request, file);
        settings.permissions().addTo(request, file);
        return request.build();
    }

    private ObjectAttributes describe(PutObjectRequest request, ObjectAttributes stored) {
        String metadata = request.metadata().entrySet().stream()
                .map(item -> item.getKey() + "=" + item.getValue())
                .collect(Collectors.joining("\n"));
        return stored.set(BUCKET, request.bucket())
                .set(KEY, request.key())
                .set(STORAGE_CLASS, settings.headers().storage().name())
                .set(TYPE, request.contentType())
                .set(CACHING, request.cacheControl())
                .set(DISPOSITION, settings.headers().disposition() == null ? null : request.contentDisposition())
                .set(METADATA, metadata.isEmpty() ? null : metadata);
    }
}
