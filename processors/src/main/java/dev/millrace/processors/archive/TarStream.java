package dev.millrace.processors.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The entries of a tar archive, or of several end to end, with the place of each one's bytes. */
final class TarStream implements Closeable {
    private final Unpacking unpacking;
    private final BoundedInputStream counted;
    private TarArchiveInputStream tar;

    TarStream(Unpacking unpacking) throws IOException {
        this.unpacking = unpacking;
        counted = BoundedInputStream.builder()
                .setInputStream(unpacking.archive().open())
                .get();
        tar = open();
    }

    /** Null after the last. */
    @Nullable
    TarArchiveEntry next() throws IOException {
        TarArchiveEntry entry = tar.getNextEntry();
        while (entry == null
                && counted.getCount() + TarConstants.DEFAULT_RCDSIZE
                        <= unpacking.archive().size()) {
            tar = open();
            entry = tar.getNextEntry();
        }
        if (entry != null && !entry.isCheckSumOK()) throw new IOException("a header fails its checksum");
        if (entry == null && unpacking.archive().size() % TarConstants.DEFAULT_RCDSIZE != 0) throw new EOFException();
        return entry;
    }

    /** For the current entry, before any of it is read. Only one with holes has to be copied. */
    Unpacking.Place place(TarArchiveEntry entry) throws IOException {
        return entry.isSparse()
                ? unpacking.extract(tar, entry.getRealSize())
                : unpacking.stored(counted.getCount(), entry.getSize());
    }

    /** With blocks of one record, since the library would skip the rest of a larger one after an archive's end. */
    private TarArchiveInputStream open() {
        return new TarArchiveInputStream(counted, TarConstants.DEFAULT_RCDSIZE, UTF_8.name());
    }

    @Override
    public void close() throws IOException {
        counted.close();
    }
}
