package dev.millrace.processors.record;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/**
 * Splits a FlowFile into one for each distinct set of values that some RecordPaths give. Records keep their order, and
 * the values become attributes. The input goes to {@code original}.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.PartitionRecord",
        routes = {
            "success: One FlowFile for each partition.",
            "original: The input, once it is partitioned.",
            "failure: The input, unchanged, if it cannot be read or written."
        })
public final class PartitionRecord extends RecordProcessor {
    /** The number of records in this partition. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;

    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /** A UUID that all partitions of one input share. */
    @Writes
    static final String FRAGMENT_ID = "fragment.identifier";

    /** This partition's number, from 0, in the order of their first records. */
    @Writes
    static final String FRAGMENT_INDEX = "fragment.index";

    /** The number of partitions of the input. */
    @Writes
    static final String FRAGMENT_COUNT = "fragment.count";

    /** The file name of the input. */
    @Writes
    static final String ORIGINAL_FILENAME = "segment.original.filename";

    private static final AttributeNames FRAGMENT =
            AttributeNames.of(FRAGMENT_ID, FRAGMENT_INDEX, FRAGMENT_COUNT, ORIGINAL_FILENAME);

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes each partition.
     * @param paths One RecordPath per property. Records stay together if every path gives the same for them. Where a
     *     path gives one value that is not null, an array, a map or a record, it is put in the attribute of the
     *     property's name.
     */
    public record Settings(
            @Property(value = "Record Reader", nifi23 = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            RecordWriter writer,

            @Dynamic SequencedMap<String, Expression<RecordPath>> paths) {}

    private final Settings settings;

    public PartitionRecord(Settings settings) {
        if (settings.paths.isEmpty()) {
            throw new SettingException(
                    "RecordPath",
                    "there is nothing to partition by. Add a property such as country = /address/country.");
        }
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return purityOf(settings.paths.values().stream());
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        var job = new PartitionJob(settings, evaluate(settings.paths.values(), file), file, out);
        var fragmentId = FlowFileId.next();
        String filename = file.attribute(FlowFile.FILENAME);
        int index = 0;
        for (List<FlowFile> some = job.first(); !some.isEmpty(); some = job.from(index)) {
            for (FlowFile partition : some) {
                out.send(Route.SUCCESS, partition.with(FRAGMENT, fragmentId, index++, job.partitionCount(), filename));
            }
        }
        out.send(Route.ORIGINAL, file);
        out.count("Record Processed", job.recordCount()); // NiFi's name for this processor's counter has no "s".
    }
}
