package dev.millrace.processors.record;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.path.Texts;
import dev.millrace.expression.path.ValueKeys;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits a FlowFile into one for each distinct set of values that some RecordPaths give. Records keep their order, and
 * the values become attributes. The input goes to {@code original}.
 */
@Component(nifi = "org.apache.nifi.processors.standard.PartitionRecord")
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

    /** Each stays open until the last record, and takes memory. */
    private static final int MOST_PARTITIONS = 100_000;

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

    private record Partition(FlowFile file, RecordSink sink) {}

    /** Keeps several values, or none, apart from one value that is a list. */
    private record Several(Object values) {}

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
        Collection<Partition> partitions = partition(file, out);
        var finished = new ArrayList<FlowFile>(partitions.size());
        var fragmentId = FlowFileId.next();
        String filename = file.attribute(FlowFile.FILENAME);
        long count = 0;
        for (Partition partition : partitions) {
            FlowFile written = partition.sink.finish(partition.file);
            finished.add(written.with(FRAGMENT, fragmentId, finished.size(), partitions.size(), filename));
            count += partition.sink.count();
        }
        for (FlowFile partition : finished) out.send(Route.SUCCESS, partition);
        out.send(Route.ORIGINAL, file);
        out.count("Record Processed", count); // NiFi's name for this processor's counter has no "s".
    }

    private Collection<Partition> partition(FlowFile file, Output out) throws IOException {
        RecordPath[] paths = evaluate(settings.paths.values(), file);
        var partitions = new LinkedHashMap<Object, Partition>();
        try (RecordStream records = settings.reader.read(file)) {
            Schema schema = settings.writer.schema(file, records.schema());
            long number = 0;
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                Object key = keyOf(record, ++number, paths);
                Partition partition = partitions.get(key);
                if (partition == null) {
                    if (partitions.size() == MOST_PARTITIONS) throw tooMany(number);
                    FlowFile child = file.child(Bytes.EMPTY).with(attributesOf(record, paths));
                    partition = new Partition(child, settings.writer.open(file, schema, out));
                    partitions.put(key, partition);
                }
                partition.sink.write(record);
            }
        }
        return partitions.values();
    }

    private static BadDataException tooMany(long number) {
        return new BadDataException("record " + number + " would start a partition beyond the limit of "
                + MOST_PARTITIONS + ". Partition by fewer distinct values, or split the FlowFile first.");
    }

    private static Object keyOf(DataRecord record, long number, RecordPath[] paths) {
        try {
            if (paths.length == 1) return keyOf(paths[0].values(record));
            var parts = new Object[paths.length];
            for (int i = 0; i < paths.length; i++) parts[i] = keyOf(paths[i].values(record));
            return Arrays.asList(parts);
        } catch (BadDataException e) {
            throw new BadDataException("record " + number + ", " + e.getMessage(), e);
        }
    }

    private static Object keyOf(List<@Nullable Object> values) {
        return values.size() == 1 ? ValueKeys.of(values.getFirst()) : new Several(ValueKeys.of(values));
    }

    private Map<String, String> attributesOf(DataRecord record, RecordPath[] paths) {
        var attributes = new LinkedHashMap<String, String>();
        int next = 0;
        for (String name : settings.paths.keySet()) {
            List<@Nullable Object> values = paths[next++].values(record);
            if (values.size() == 1 && isScalar(values.getFirst())) attributes.put(name, Texts.of(values.getFirst()));
        }
        return attributes;
    }

    private static boolean isScalar(@Nullable Object value) {
        return !(value == null
                || value instanceof List
                || value instanceof Map
                || value instanceof DataRecord
                || value instanceof byte[]);
    }
}
