package dev.millrace.processors.archive;

import static dev.millrace.processors.archive.Entries.time;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.stores.files.Timestamp;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import net.lingala.zip4j.exception.ZipException;
import net.lingala.zip4j.io.inputstream.ZipInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Unpacks the files of a ZIP archive. It goes by the directory at the end, so it notices an archive that is cut off. */
final class ZipUnpacker {
    private static final AttributeNames NAMES = AttributeNames.of(
            FlowFile.FILENAME,
            FlowFile.PATH,
            UnpackContent.SIZE,
            UnpackContent.PERMISSIONS,
            UnpackContent.ENCRYPTION,
            UnpackContent.MODIFIED,
            UnpackContent.CREATED,
            UnpackContent.ACCESSED);
    /** The library's entries take many times the room of the directory's. */
    private static final int HEAP_PER_DIRECTORY_BYTE = 32;

    private final Unpacking unpacking;
    private final UnpackContent.Settings settings;

    ZipUnpacker(Unpacking unpacking, UnpackContent.Settings settings) {
        this.unpacking = unpacking;
        this.settings = settings;
    }

    void unpack() throws IOException {
        var channel =
                new ContentChannel(unpacking.archive(), Runtime.getRuntime().maxMemory() / HEAP_PER_DIRECTORY_BYTE);
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(channel)
                .setCharset(settings.charset())
                .get()) {
            channel.liftAllowance();
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                if (entry.isDirectory() || !unpacking.wants(entry.getName())) continue;
                if (entry.getGeneralPurposeBit().usesEncryption()) decrypt(entry);
                else inflate(zip, entry);
            }
        }
    }

    private void inflate(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            add(entry, unpacking.extract(in, entry.getSize()), "NONE");
            if (in.getChecksum().getValue() != entry.getCrc())
                throw new IOException("\"" + entry.getName() + "\" fails its checksum");
        }
    }

    /** Commons Compress cannot decrypt. Zip4j can, and verifies what it reads. */
    private void decrypt(ZipArchiveEntry entry) throws IOException {
        if (settings.password() == null) {
            throw new BadDataException("\"" + entry.getName() + "\" is encrypted. Set the Password.");
        }
        Content archive = unpacking.archive();
        Content rest = archive.slice(entry.getLocalHeaderOffset(), archive.size() - entry.getLocalHeaderOffset());
        try (InputStream raw = rest.open();
                var in = new ZipInputStream(raw, settings.password().reveal().toCharArray(), settings.charset())) {
            String method = in.getNextEntry().getEncryptionMethod().name();
            add(entry, unpacking.extract(in, entry.getSize()), method);
        } catch (ZipException e) {
            if (e.getType() != ZipException.Type.WRONG_PASSWORD) throw e;
            throw new BadDataException("The Password does not open \"" + entry.getName() + "\". Correct it.", e);
        }
    }

    private void add(ZipArchiveEntry entry, Unpacking.Place place, String encryption) {
        Timestamp modified = time(entry.getLastModifiedTime());
        int mode = entry.getUnixMode();
        unpacking.add(
                place,
                NAMES,
                Entries.filename(entry.getName()),
                Entries.path(entry.getName(), ""),
                place.size(),
                mode == 0 ? null : Entries.permissions(mode),
                encryption,
                modified,
                entry.getCreationTime() == null ? modified : time(entry.getCreationTime()),
                time(entry.getLastAccessTime()));
    }
}
