package dev.millrace.gcs;

import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.Storage.BlobSourceOption;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.stores.Download;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.GuardedStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A range of the one generation that a look-up found. */
record ObjectDownload(Blob blob, Optional<String> key, long start, long size) implements Download {
    @Override
    public String address() {
        return blob.getBlobId().toGsUtilUri();
    }

    @Override
    public InputStream from(long offset) throws IOException {
        if (offset == size) return InputStream.nullInputStream();
        var options = new ArrayList<>(List.of(BlobSourceOption.shouldReturnRawInputStream(true)));
        key.map(BlobSourceOption::decryptionKey).ifPresent(options::add);
        ReadChannel channel = blob.getStorage().reader(blob.getBlobId(), options.toArray(BlobSourceOption[]::new));
        channel.setChunkSize(0); // No buffer of its own, which would be 2 MB for each object.
        channel.seek(start + offset);
        if (start + size < blob.getSize()) channel.limit(start + size);
        return new GuardedStream(
                Channels.newInputStream(channel),
                e -> e.getCause() instanceof StorageException fault ? refusal(fault) : e);
    }

    private StoreException refusal(StorageException fault) {
        if (fault.getCode() == 404)
            throw new OutageException(
                    address() + " was replaced or deleted while it was being read. The fetch starts anew.");
        return Faults.refusal("read " + address(), fault);
    }

    /** The client checks only what it has read in one go. */
    @Override
    public FlowFile describe(FlowFile fetched) throws IOException {
        if (size == blob.getSize() && blob.getCrc32c() != null) {
            String found = Checksums.crc32c(fetched.content());
            if (!found.equals(blob.getCrc32c())) {
                throw new OutageException("%s has the CRC32C %s, but what arrived has %s. The fetch starts anew."
                        .formatted(address(), blob.getCrc32c(), found));
            }
        }
        return new GcsObject(blob).describe(fetched);
    }
}
