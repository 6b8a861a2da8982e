package dev.millrace.processors.record;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.expression.path.Texts;
import dev.millrace.expression.path.ValueKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Partitions one FlowFile.
 *
 * <p>Every open partition holds buffers, so stored content with very many is read once for each few thousand. The first
 * reading finds them all and meets any bad data, before anything is sent.
 */
final class PartitionJob {
    static final int MOST_OPEN = 4096;
    private static final int MOST_PARTITIONS = 100_000;

    private record Partition(FlowFile file, RecordSink sink) {}

    /** Keeps several values, or none, apart from one value that is a list. */
    private record Several(Object values) {}

    private final PartitionRecord.Settings settings;
    private final RecordPath[] paths;
    private final FlowFile file;
    private final Contents room;
    private final int mostOpen;
    private final Map<Object, Integer> indexes = new HashMap<>();
    private long recordCount;

    PartitionJob(PartitionRecord.Settings settings, RecordPath[] paths, FlowFile file, Contents room) {
        this.settings = settings;
        this.paths = paths;
        this.file = file;
        this.room = room;
        this.mostOpen = file.content().inMemory() ? MOST_PARTITIONS : MOST_OPEN;
    }

    /** The first partitions, which are usually all. */
    List<FlowFile> first() throws IOException {
        return read(0);
    }

    /** More partitions, from this index; empty after the last. */
    List<FlowFile> from(int index) throws IOException {
        try {
            return index < indexes.size() ? read(index) : List.of();
        } catch (BadDataException e) {
            // Some partitions are sent already, so the call must be undone and not go to failure.
            throw new IOException("the records differ from when they were first read: " + e.getMessage(), e);
        }
    }

    int partitionCount() {
        return indexes.size();
    }

    long recordCount() {
        return recordCount;
    }

    private List<FlowFile> read(int start) throws IOException {
        var open = new ArrayList<Partition>();
        try (RecordStream records = settings.reader().read(file)) {
            Schema schema = settings.writer().schema(file, records.schema());
            RecordSink trial = null;
            recordCount = 0;
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                int position = indexOf(keyOf(record, ++recordCount)) - start;
                if (position >= 0 && position < mostOpen) {
                    if (position == open.size()) open.add(begin(record, schema));
                    open.get(position).sink.write(record);
                } else if (start == 0) {
                    // Written and thrown away, to learn now whether the writer refuses it.
                    if (trial == null) trial = settings.writer().open(file, schema, room);
                    trial.write(record);
                }
            }
        }
        var finished = new ArrayList<FlowFile>(open.size());
        for (Partition partition : open) finished.add(partition.sink.finish(partition.file));
        return finished;
    }

    private Partition begin(DataRecord record, Schema schema) throws IOException {
        FlowFile child = file.child(Bytes.EMPTY).with(attributesOf(record));
        return new Partition(child, settings.writer().open(file, schema, room));
    }

    private int indexOf(Object key) {
        Integer known = indexes.get(key);
        if (known != null) return known;
        int index = indexes.size();
        if (index == MOST_PARTITIONS) {
            throw new BadDataException("record " + recordCount + " would start a partition beyond the limit of "
                    + MOST_PARTITIONS + ". Partition by fewer distinct values, or split the FlowFile first.");
        }
        indexes.put(key, index);
        return index;
    }

    private Object keyOf(DataRecord record, long number) {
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

    private Map<String, String> attributesOf(DataRecord record) {
        var attributes = new LinkedHashMap<String, String>();
        int next = 0;
        for (String name : settings.paths().keySet()) {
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
