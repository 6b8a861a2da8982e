package dev.millrace.processors.archive;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Fragments;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a FlowFile of each file in a tar or ZIP archive, with its {@code filename} and {@code path}, or of each FlowFile
 * in a package, with its attributes. An archive that is damaged, expands too far or names {@code ..} sends no file.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.UnpackContent",
        routes = {
            "success: The files.",
            "original: The archive, once it is unpacked.",
            "failure: What could not be unpacked, or holds no file."
        })
public record UnpackContent(Settings settings) implements Processor {
    /** {@code application/octet-stream}, unless a packed FlowFile has its own. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;
    /** A UUID that the archive and its files share. Packed FlowFiles that are fragments keep their own four attributes. */
    @Writes
    static final String IDENTIFIER = Fragments.IDENTIFIER;
    /** The number of the file, from 1. */
    @Writes
    static final String INDEX = Fragments.INDEX;
    /** The number of files. The archive gets it too. */
    @Writes
    static final String COUNT = Fragments.COUNT;
    /** The archive's {@code filename}, without {@code .tar}, {@code .zip} or {@code .pkg}. */
    @Writes
    static final String ORIGINAL_FILENAME = Fragments.ORIGINAL_FILENAME;
    /** The file's size in bytes. */
    @Writes
    static final String SIZE = "file.size";
    /** Such as {@code rw-r--r--}, if the archive has them. */
    @Writes
    static final String PERMISSIONS = "file.permissions";
    /** The owner's name, in a tar archive. */
    @Writes
    static final String OWNER = "file.owner";
    /** The group's name, in a tar archive. */
    @Writes
    static final String GROUP = "file.group";
    /** When the file was last changed, such as {@code 2026-03-01T14:30:00+0100}. */
    @Writes
    static final String MODIFIED = "file.lastModifiedTime";
    /** When it was made, or else last changed. */
    @Writes
    static final String CREATED = "file.creationTime";
    /** When it was last read, if the archive says. */
    @Writes
    static final String ACCESSED = "file.lastAccessTime";
    /** When its owner or permissions last changed, if a tar archive says. */
    @Writes
    static final String METADATA_CHANGED = "file.lastMetadataChange";
    /** In a ZIP archive: {@code NONE}, {@code ZIP_STANDARD} or {@code AES}. */
    @Writes
    static final String ENCRYPTION = "file.encryptionMethod";

    private static final Pattern EXTENSION = Pattern.compile("\\.(?:tar|zip|pkg)$");

    /**
     * @param format What the content is.
     * @param charset That of the names in a ZIP archive that does not mark them as UTF-8, such as {@code Cp437}.
     * @param filter Only the files of a tar or ZIP archive in whose names this finds a match are unpacked.
     * @param password Opens the encrypted files of a ZIP archive.
     * @param maxExpansion How many times its own size an archive may expand to. Any archive may expand to 100 MB.
     */
    @NoEffect(
            value = {"Allow Stored Entries With Data Descriptor", "allow-stored-entries-wdd"},
            because = "Such entries are always read.")
    public record Settings(
            @Property("Packaging Format") @Default("BY_MIME_TYPE")
            Packaging format,

            @Property("Filename Character Set")
            @Default("UTF-8")
            @When(
                    property = "Packaging Format",
                    is = {"ZIP", "BY_MIME_TYPE"})
            Charset charset,

            @Property("File Filter") @Default(".*") Regex filter,

            @Property("Password")
            @When(
                    property = "Packaging Format",
                    is = {"ZIP", "BY_MIME_TYPE"})
            @Nullable
            Secret password,

            @Property(value = "Maximum Expansion", since = Property.Since.MILLRACE, min = 1) @Default("200")
            long maxExpansion) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            Packaging format = formatOf(file);
            if (format == null) out.send(Route.SUCCESS, file);
            else unpack(file, format, out);
        });
    }

    private @Nullable Packaging formatOf(FlowFile file) {
        if (settings.format() != Packaging.BY_MIME_TYPE) return settings.format();
        String mimeType = file.attribute(MIME_TYPE);
        if (mimeType != null) return Packaging.ofMimeType(mimeType);
        throw new BadDataException(
                "There is no mime.type attribute to tell the format by. Set it, or choose a Packaging Format.");
    }

    private void unpack(FlowFile file, Packaging format, Output out) {
        var unpacking = new Unpacking(file.content(), settings, out);
        format.unpack(unpacking, settings);
        if (unpacking.size() == 0) {
            throw new BadDataException("The archive holds no file to unpack. Check its source, and the File Filter.");
        }
        if (unpacking.anyHas(IDENTIFIER)) sendKeepingFragments(file, unpacking, out);
        else sendAsFragments(file, unpacking, out);
    }

    private static void sendAsFragments(FlowFile file, Unpacking unpacking, Output out) {
        String name = file.attribute(FlowFile.FILENAME);
        var fragments = new Fragments(
                file, 1, name == null ? null : EXTENSION.matcher(name).replaceFirst(""));
        unpacking.forEach(content -> untyped(fragments.next(content)), member -> out.send(Route.SUCCESS, member));
        out.send(Route.ORIGINAL, fragments.finish());
    }

    /** The members belong to a split from before they were packed, which a merge may still want to undo. */
    private static void sendKeepingFragments(FlowFile file, Unpacking unpacking, Output out) {
        var ofOriginal = new HashMap<>(Map.of(COUNT, Integer.toString(unpacking.size())));
        unpacking.forEach(content -> untyped(file.child(content)), member -> {
            ofOriginal.computeIfAbsent(IDENTIFIER, member::attribute);
            out.send(Route.SUCCESS, member);
        });
        out.send(Route.ORIGINAL, file.with(ofOriginal));
    }

    private static FlowFile untyped(FlowFile member) {
        return member.with(MIME_TYPE, "application/octet-stream");
    }
}
