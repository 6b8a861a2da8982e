package dev.millrace.gcs;

import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.Storage.BlobGetOption;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.Download;
import dev.millrace.stores.FetchStep;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each FlowFile's content with an object of Google Cloud Storage, byte for byte as it is stored. A download
 * that breaks goes on where it stopped, in the same generation.
 */
@Component(
        nifi = "org.apache.nifi.processors.gcp.storage.FetchGCSObject",
        bundle = GcsClient.BUNDLE,
        routes = {"success: with the object's content", "failure: unchanged, if the object is missing or refused"})
public final class FetchGCSObject extends FetchStep implements ObjectAttributes {
    /** The object's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /**
     * @param generation Which generation to read, such as `${gcs.generation}`. By default, the live one.
     * @param encryptionKey The AES-256 key that the object was written with, in Base64.
     * @param rangeStart How much to pass over at the start.
     * @param rangeLength The most to read.
     */
    public record Settings(
            @Include ObjectName name,

            @Property(value = "Object Generation", nifi23 = "gcs-generation") @Nullable
            Expression<Long> generation,

            @Property(value = EncryptionKey.PROPERTY, nifi23 = EncryptionKey.PROPERTY_23) @Nullable
            Expression<Secret> encryptionKey,

            @Property(value = "Range Start", nifi23 = "gcs-object-range-start") @Nullable
            Expression<DataSize> rangeStart,

            @Property(value = "Range Length", nifi23 = "gcs-object-range-length") @Nullable
            Expression<DataSize> rangeLength,

            @Include ClientSettings client) {}

    private final Settings settings;
    private final GcsClient client;

    public FetchGCSObject(Settings settings) {
        super(SIZE);
        this.settings = settings;
        client = new GcsClient(settings.client());
    }

    @Override
    protected Download find(FlowFile file) throws IOException {
        BlobId id = settings.name().of(file, settings.generation());
        Optional<String> key = EncryptionKey.of(settings.encryptionKey(), file);
        long start = settings.rangeStart() == null
                ? 0
                : settings.rangeStart().evaluate(file).bytes();
        long most = settings.rangeLength() == null
                ? Long.MAX_VALUE
                : settings.rangeLength().evaluate(file).bytes();
        Blob blob = lookUp(id, key);
        if (start > 0 && start >= blob.getSize()) {
            throw new BadDataException("\"Range Start\" is %d, but %s has only %d bytes."
                    .formatted(start, id.toGsUtilUri(), blob.getSize()));
        }
        return new ObjectDownload(blob, key, start, Math.min(most, blob.getSize() - start));
    }

    private Blob lookUp(BlobId id, Optional<String> key) throws StoreException {
        String address = id.toGsUtilUriWithGeneration();
        try {
            // Without its key, the checksum of an encrypted object is withheld.
            Blob blob = client.storage()
                    .get(id, key.map(BlobGetOption::decryptionKey).stream().toArray(BlobGetOption[]::new));
            if (blob != null) return blob;
        } catch (StorageException e) {
            throw Faults.refusal("read " + address, e);
        }
        throw new StoreException(
                StoreException.Kind.NOT_FOUND, address + " does not exist. Check \"Bucket\" and \"Key\".", null);
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
