package dev.millrace.processors.content;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into FlowFiles of so many lines or bytes, and can repeat a header in each. Lines end with LF, CR or CRLF.
 * The input goes to {@code original}.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.SplitText",
        routes = {"splits: The parts.", "original: The input, once it is split.", "failure: What could not be split."})
public record SplitText(Settings settings) implements Processor {
    public static final Route SPLITS = new Route("splits");

    /** The number of lines in the split, apart from the header and empty ones. */
    @Writes
    static final String LINE_COUNT = "text.line.count";

    /** The size of the split in bytes, with its header. */
    @Writes
    static final String SIZE = "fragment.size";

    /** A UUID that all splits of one input share, with the input. */
    @Writes
    static final String IDENTIFIER = "fragment.identifier";

    /** The number of the split, from 1. */
    @Writes
    static final String INDEX = "fragment.index";

    /** The number of splits. The input gets it too. */
    @Writes
    static final String COUNT = "fragment.count";

    /** The input's {@code filename}. */
    @Writes
    static final String ORIGINAL_FILENAME = "segment.original.filename";

    /**
     * @param lineCount The most lines in a split, apart from the header. With 0, only the size counts.
     * @param maxSize The largest size of a split, with its header. A longer line makes a split of its own.
     * @param headerLines How many lines at the start are a header, to be repeated in every split.
     * @param headerMarker If Header Line Count is 0, the header is the first lines that start with this text.
     * @param removeTrailingNewlines Whether to cut line breaks off the end of each split, and leave out splits that hold
     *     nothing else. Keep them if the splits are to be joined again.
     */
    public record Settings(
            @Property(value = "Line Split Count", min = 0) int lineCount,
            @Property("Maximum Fragment Size") @Nullable DataSize maxSize,

            @Property(value = "Header Line Count", min = 0) @Default("0")
            int headerLines,

            @Property("Header Line Marker Characters") @Nullable
            String headerMarker,

            @Property("Remove Trailing Newlines") @Default("true")
            boolean removeTrailingNewlines) {}

    public SplitText {
        if (settings.lineCount() == 0 && settings.maxSize() == null) {
            throw new SettingException(
                    "Maximum Fragment Size",
                    "With a Line Split Count of 0, nothing ends a split. Set a size, or a count.");
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(SPLITS, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try (var lines = new Lines(file.content())) {
                new TextSplitter(settings, file, lines, out).run();
            }
        }
    }
}
