package dev.millrace.processors.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.stores.files.Timestamp;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes a tar archive. */
final class TarPacker extends ArchivePacker {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,6}");
    private static final Pattern OCTAL_BEYOND_DOUBT = Pattern.compile("0[0-7]{3}|[67][0-7]{2}|5[2-7][0-7]");

    private final Expression<String> modified;
    private final TarArchiveOutputStream tar;

    TarPacker(boolean keepPath, Expression<String> modified, OutputStream target) {
        super(keepPath);
        this.modified = modified;
        this.tar = newArchive(target);
    }

    static TarArchiveOutputStream newArchive(OutputStream target) {
        var archive = new TarArchiveOutputStream(target, UTF_8.name());
        archive.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        archive.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        return archive;
    }

    static void write(TarArchiveOutputStream archive, TarArchiveEntry entry, Content content) throws IOException {
        // A fraction of a second would cost every entry an extended header.
        entry.setLastModifiedTime(
                FileTime.from(entry.getLastModifiedTime().toInstant().truncatedTo(ChronoUnit.SECONDS)));
        entry.setSize(content.size());
        archive.putArchiveEntry(entry);
        content.writeTo(archive);
        archive.closeArchiveEntry();
    }

    @Override
    void addEntry(String name, FlowFile member) throws IOException {
        var entry = new TarArchiveEntry(name);
        String mode = member.attribute("tar.permissions");
        // NiFi reads it as decimal, so flows say 420 for rw-r--r--. But 644 can only be meant as octal.
        if (mode != null && NUMBER.matcher(mode).matches()) {
            entry.setMode(
                    Integer.parseInt(mode, OCTAL_BEYOND_DOUBT.matcher(mode).matches() ? 8 : 10));
        }
        time(modified.evaluate(member)).ifPresent(entry::setLastModifiedTime);
        write(tar, entry, member.content());
    }

    private static Optional<FileTime> time(String text) {
        try {
            return text.isBlank()
                    ? Optional.empty()
                    : Optional.of(Timestamp.parse(text).time());
        } catch (IllegalArgumentException notATime) {
            return Optional.empty();
        }
    }

    @Override
    public String mimeType() {
        return "application/tar";
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }
}
