package dev.millrace.gcs;

import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.Storage.BlobSourceOption;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.Content;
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
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** A range of the one generation that a look-up found. */
final class ObjectDownload implements Download {
    private final Blob blob;
    private final Optional<String> key;
    private final long start;
    private final long size;

    /** Of the last stream that was asked for. */
    private final CRC32C streamed = new CRC32C();

    private boolean isInPieces;

    ObjectDownload(Blob blob, Optional<String> key, long start, long size) {
        this.blob = blob;
        this.key = key;
        this.start = start;
        this.size = size;
    }

    @Override
    public String address() {
        return blob.getBlobId().toGsUtilUri();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public InputStream from(long offset) throws IOException {
        if (offset == size) return InputStream.nullInputStream();
        streamed.reset();
        isInPieces = offset > 0;
        return new GuardedStream(
                new CheckedInputStream(Channels.newInputStream(open(offset)), streamed),
                e -> e.getCause() instanceof StorageException fault ? refusal(fault) : e);
    }

    private ReadChannel open(long offset) throws IOException {
        var options = new ArrayList<>(List.of(BlobSourceOption.shouldReturnRawInputStream(true)));
        key.map(BlobSourceOption::decryptionKey).ifPresent(options::add);
        ReadChannel channel = blob.getStorage().reader(blob.getBlobId(), options.toArray(BlobSourceOption[]::new));
        channel.setChunkSize(0); // No buffer of its own, which would be 2 MB for each object.
        channel.seek(start + offset);
        return start + size < blob.getSize() ? channel.limit(start + size) : channel;
    }

    private StoreException refusal(StorageException fault) {
        if (fault.getCode() == 404)
            throw new OutageException(
                    address() + " was replaced or deleted while it was being read. The fetch starts anew.");
        return Faults.refusal("read " + address(), fault);
    }

    @Override
    public FlowFile describe(FlowFile fetched) throws IOException {
        if (size == blob.getSize() && blob.getCrc32c() != null) verify(fetched.content());
        return new GcsObject(blob).describe(fetched);
    }

    /** The client checks only what it has read in one go. */
    private void verify(Content whole) throws IOException {
        String found = isInPieces ? Checksums.crc32c(whole) : Checksums.text(streamed);
        if (found.equals(blob.getCrc32c())) return;
        throw new OutageException("%s has the CRC32C %s, but what arrived has %s. The fetch starts anew."
                .formatted(address(), blob.getCrc32c(), found));
    }
}
