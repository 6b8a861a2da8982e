package dev.millrace.processors.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells what the content is, from its first bytes and its name, with Apache Tika. */
@Component(nifi = "org.apache.nifi.processors.standard.IdentifyMimeType", routes = "success: Every FlowFile.")
public final class IdentifyMimeType implements Processor {
    /** The type, or {@code application/octet-stream} if it cannot be told. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;
    /** The usual extension for the type, with its dot; empty if there is none. */
    @Writes
    static final String EXTENSION = "mime.extension";
    /** For text, the character set that it is most likely in. */
    @Writes
    static final String CHARSET = "mime.charset";

    private static final String CUSTOM = "Custom MIME Configuration";
    private static final AttributeNames NAMES = AttributeNames.of(MIME_TYPE, EXTENSION);

    /**
     * @param useFilename Whether {@code filename} may settle what the bytes leave open.
     * @param strategy Which types are known. If unset: Replace with a custom configuration, and otherwise Preset.
     * @param custom Types in the XML of Tika's {@code tika-mimetypes.xml}, or the path of a file that holds them.
     */
    public record Settings(
            @Property(value = "Use Filename In Detection", nifi23 = "use-filename-in-detection") @Default("true")
            boolean useFilename,

            @Property(value = "Config Strategy", nifi23 = "config-strategy") @Nullable
            Strategy strategy,

            @Property(value = CUSTOM, nifi23 = "config-body", formerly = "config-file") @Nullable
            String custom) {}

    public enum Strategy {
        /** The built-in types. */
        @Choice("Preset")
        PRESET,
        /** Only the custom ones. */
        @Choice("Replace")
        REPLACE,
        /** Both. */
        @Choice("Merge")
        MERGE
    }

    private final boolean useFilename;
    private final Strategy strategy;
    private final @Nullable String custom;
    private @Nullable MimeDetector detector;

    public IdentifyMimeType(Settings settings) {
        useFilename = settings.useFilename();
        strategy = Objects.requireNonNullElse(
                settings.strategy(), settings.custom() == null ? Strategy.PRESET : Strategy.REPLACE);
        custom = strategy == Strategy.PRESET || settings.custom() == null
                ? null
                : settings.custom().strip();
        if (strategy != Strategy.PRESET && custom == null) {
            throw new SettingException(CUSTOM, "The Config Strategy needs one. Give its XML, or a file's path.");
        }
        if (custom != null && !custom.startsWith("<") && custom.contains("://")) {
            throw new SettingException(
                    CUSTOM, "Millrace does not fetch it from a URL. Give its XML, or a file's path.");
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public void start(Context context) throws IOException {
        byte[] xml = null;
        if (custom != null) xml = custom.startsWith("<") ? custom.getBytes(UTF_8) : Files.readAllBytes(Path.of(custom));
        detector = new MimeDetector(strategy != Strategy.REPLACE, xml);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            var found = requireNonNull(detector, "not started")
                    .identify(file.content(), useFilename ? file.attribute(FlowFile.FILENAME) : null);
            FlowFile identified = file.with(NAMES, found.type(), found.extension());
            out.send(Route.SUCCESS, found.charset() == null ? identified : identified.with(CHARSET, found.charset()));
        }
    }
}
