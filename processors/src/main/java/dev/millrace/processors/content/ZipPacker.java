package dev.millrace.processors.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a ZIP archive. */
final class ZipPacker extends ArchivePacker {
    private static final int LONGEST_NAME = 0xFFFF;

    private final ZipOutputStream zip;
    private final Set<String> names = new HashSet<>();

    ZipPacker(boolean keepPath, int level, OutputStream target) {
        super(keepPath);
        zip = new ZipOutputStream(target);
        zip.setLevel(level);
    }

    @Override
    void addEntry(String name, FlowFile member) throws IOException {
        byte[] encoded = name.getBytes(UTF_8);
        if (encoded.length >= LONGEST_NAME || !name.equals(new String(encoded, UTF_8))) {
            throw new BadDataException(
                    "The name is too long for a ZIP archive, or is not valid Unicode. Correct the filename.");
        }
        if (!names.add(name)) {
            throw new BadDataException(
                    "The archive already has an entry \"" + name + "\". Give each FlowFile a filename of its own.");
        }
        zip.putNextEntry(new ZipEntry(name));
        member.content().writeTo(zip);
        zip.closeEntry();
    }

    @Override
    public String mimeType() {
        return "application/zip";
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
