package dev.millrace.processors.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compresses or decompresses content of any size. Content that is cut off, damaged or in another format goes to
 * {@code failure} unchanged.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.CompressContent",
        routes = {"success: Compressed or decompressed.", "failure: Damaged content, unchanged."})
public record CompressContent(Settings settings) implements Processor {
    /** The format's MIME type after compressing; removed after decompressing. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    private static final AttributeNames NAMES = AttributeNames.of(MIME_TYPE, FlowFile.FILENAME);
    private static final String NO_HADOOP = "snappy-hadoop can only be compressed. Decompress it with Hadoop's tools.";

    /**
     * @param mode Which way to go.
     * @param format The compression format.
     * @param level From 0, the fastest, to 9, the smallest. It applies to gzip, deflate, xz-lzma2, zstd and brotli.
     * @param updateFilename Whether to add the format's extension to {@code filename}, or remove it.
     */
    public record Settings(
            @Property("Mode") @Default("COMPRESS") Mode mode,

            @Property("Compression Format") @Default("BY_MIME_TYPE")
            Compression format,

            @Property(value = "Compression Level", min = 0, max = 9)
            @Default("1")
            @When(property = "Mode", is = "COMPRESS")
            int level,

            @Property("Update Filename") @Default("false") boolean updateFilename) {}

    public enum Mode {
        /** Makes content smaller. */
        @Choice("compress")
        COMPRESS,
        /** Restores compressed content. */
        @Choice("decompress")
        DECOMPRESS
    }

    public CompressContent {
        if (settings.mode() == Mode.DECOMPRESS && settings.format() == Compression.SNAPPY_HADOOP) {
            throw new SettingException("Compression Format", NO_HADOOP);
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try {
                out.send(Route.SUCCESS, convert(file, out));
            } catch (BadDataException e) {
                out.fail(file, requireNonNull(e.getMessage()));
            }
        }
    }

    private FlowFile convert(FlowFile file, Contents contents) throws IOException {
        Compression format = formatOf(file);
        if (format == null) return file;
        String name = file.attribute(FlowFile.FILENAME);
        if (settings.mode() == Mode.COMPRESS) {
            Content content = Codecs.compress(format, settings.level(), file.content(), contents);
            if (settings.updateFilename() && name != null) name += format.extension();
            return file.withContent(content).with(NAMES, format.mimeType(), name);
        }
        if (format == Compression.SNAPPY_HADOOP) throw new BadDataException(NO_HADOOP);
        Content content = Codecs.decompress(format, file.content(), contents);
        if (settings.updateFilename() && name != null) name = format.withoutExtension(name);
        return file.withContent(content).with(NAMES, null, name);
    }

    private @Nullable Compression formatOf(FlowFile file) {
        if (settings.format() != Compression.BY_MIME_TYPE) return settings.format();
        String mimeType = file.attribute(MIME_TYPE);
        if (mimeType == null) {
            throw new BadDataException(
                    "There is no mime.type attribute to tell the format by. Set it, or choose a Compression Format.");
        }
        return Compression.ofMimeType(mimeType);
    }
}
