package dev.millrace.gcs;

import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobTargetOption;
import com.google.cloud.storage.Storage.BlobWriteOption;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Sends one object: a small one in one request, any other as a resumable upload.
 *
 * @param object its name and metadata, with the CRC32C of all of its content
 */
record ObjectUpload(
        BlobInfo object,
        Optional<String> key,
        Optional<Storage.PredefinedAcl> access,
        boolean overwrite,
        boolean gzip) {
    private static final int SMALL = 1 << 20;

    /** A multiple of 256 KB, as Cloud Storage demands. The client holds two. */
    private static final int CHUNK = 8 << 20;

    BlobInfo send(Content content, GcsClient client) throws IOException {
        UploadSessions sessions = client.sessions();
        return sessions.cancellingOnFailure(() -> {
            try {
                return content.size() <= SMALL
                        ? atOnce(content.bytes(), client.storage())
                        : inChunks(content, client.storage());
            } catch (StorageException e) {
                throw refusal(e, sessions.isOpen());
            }
        });
    }

    /** Here the client sends a CRC32C unasked. */
    private BlobInfo atOnce(Bytes bytes, Storage storage) {
        var options = new ArrayList<BlobTargetOption>();
        if (!overwrite) options.add(BlobTargetOption.doesNotExist());
        if (!gzip) options.add(BlobTargetOption.disableGzipContent());
        key.map(BlobTargetOption::encryptionKey).ifPresent(options::add);
        access.map(BlobTargetOption::predefinedAcl).ifPresent(options::add);
        return storage.create(
                object, bytes.array(), bytes.offset(), bytes.length(), options.toArray(BlobTargetOption[]::new));
    }

    /**
     * The client tries to finish an upload even after a failure, with what it has sent so far. The checksum, given at
     * the start, makes Cloud Storage refuse that.
     */
    private BlobInfo inChunks(Content content, Storage storage) throws IOException {
        var options = new ArrayList<>(List.of(BlobWriteOption.crc32cMatch()));
        if (!overwrite) options.add(BlobWriteOption.doesNotExist());
        key.map(BlobWriteOption::encryptionKey).ifPresent(options::add);
        access.map(BlobWriteOption::predefinedAcl).ifPresent(options::add);
        try (InputStream in = content.open()) {
            return storage.createFrom(object, in, CHUNK, options.toArray(BlobWriteOption[]::new));
        } catch (IOException e) {
            if (e.getCause() instanceof StorageException fault) throw fault;
            throw e;
        }
    }

    private StoreException refusal(StorageException fault, boolean inSession) {
        String address = object.getBlobId().toGsUtilUri();
        // Cloud Storage has lost the session, and asks for a new one.
        if (inSession && (fault.getCode() == 404 || fault.getCode() == 410))
            throw Faults.outage("write " + address, fault);
        if (fault.getCode() == 412 && !overwrite) {
            return new StoreException(
                    StoreException.Kind.OTHER,
                    address + " exists already. Give it another \"Key\", or set \"Overwrite Object\" to true.",
                    null);
        }
        return Faults.refusal("write " + address, fault);
    }
}
