package dev.millrace.processors.content;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.stores.files.PathText;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An archive, whose entries get names that cannot lead out of the folder in which it is unpacked. */
abstract class ArchivePacker implements Packer {
    private static final Pattern ROOT = Pattern.compile("^(?:[A-Za-z]:[/\\\\]|\\.?[/\\\\]|\\.$)+");
    private static final Pattern SLASHES = Pattern.compile("/{2,}");

    private final boolean keepPath;

    ArchivePacker(boolean keepPath) {
        this.keepPath = keepPath;
    }

    /** @throws BadDataException before anything is written, if the member cannot be added */
    abstract void addEntry(String name, FlowFile member) throws IOException;

    @Override
    public final @Nullable String add(FlowFile member) throws IOException {
        try {
            addEntry(entryName(member), member);
            return null;
        } catch (BadDataException e) {
            return e.getMessage();
        }
    }

    private String entryName(FlowFile member) {
        String filename = Objects.requireNonNullElse(member.attribute(FlowFile.FILENAME), "");
        String path = keepPath ? member.attribute(FlowFile.PATH) : null;
        String given = path == null ? filename : SLASHES.matcher(path + "/").replaceAll("/") + filename;
        String name = ROOT.matcher(given).replaceFirst("");
        if (name.isEmpty() || name.endsWith("/") || name.contains("\0") || PathText.climbs(name) > 0) {
            throw new BadDataException("\"" + given
                    + "\" does not name a file inside the archive. Correct the filename or path attribute.");
        }
        return name;
    }
}
