package dev.millrace.processors.record;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Purity;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Splits;
import dev.millrace.processors.content.Splitter;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Splits a FlowFile into several of so many records each. A split of one record is that record alone, as in a message. */
@Component(
        nifi = "org.apache.nifi.processors.standard.SplitRecord",
        routes = {
            "splits: The parts.",
            "original: The input, once it is split.",
            "failure: The input, unchanged, if it cannot be read or written."
        })
public final class SplitRecord extends Splitter {
    /** The number of records in this split. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes each split.
     * @param size The number of records in each split but the last.
     */
    public record Settings(
            @Property("Record Reader") RecordReader reader,
            @Property("Record Writer") RecordWriter writer,
            @Property(value = "Records Per Split", min = 1) Expression<Integer> size) {}

    private final Settings settings;

    public SplitRecord(Settings settings) {
        super("splits");
        this.settings = settings;
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(List.of(settings.size));
    }

    @Override
    protected void cut(FlowFile file, Splits splits) throws IOException {
        int size = settings.size.evaluate(file);
        try (RecordStream records = settings.reader.read(file)) {
            Schema schema = settings.writer.schema(file, records.schema());
            long count = size <= 1
                    ? cutSingly(file, records, schema, splits)
                    : cutInGroups(file, records, schema, size, splits);
            splits.count("Records Split", count);
        }
    }

    private long cutInGroups(FlowFile file, RecordStream records, Schema schema, int size, Splits splits)
            throws IOException {
        long count = 0;
        DataRecord record = records.next();
        while (record != null) {
            RecordSink sink = settings.writer.open(file, schema, splits);
            for (; record != null && sink.count() < size; record = records.next()) sink.write(record);
            splits.add(sink.finish(splits.next(Bytes.EMPTY)));
            count += sink.count();
        }
        return count;
    }

    private long cutSingly(FlowFile file, RecordStream records, Schema schema, Splits splits) throws IOException {
        // An empty sink tells which attributes the writer sets.
        var blank = new FlowFile(file.lineage(), Attributes.NONE, Bytes.EMPTY);
        Map<String, String> written = settings.writer
                .open(file, schema, splits)
                .finish(blank)
                .layers()
                .toMap();
        written.put(RECORD_COUNT, "1");
        var names = AttributeNames.of(written.keySet());
        Object[] values = written.values().toArray();

        RecordWriter.MessagePrinter printer = settings.writer.messages(file, schema);
        long count = 0;
        for (DataRecord record = records.next(); record != null; record = records.next()) {
            count++;
            try {
                splits.add(splits.next(Bytes.of(printer.print(record))).with(names, values));
            } catch (MismatchException e) {
                throw e.at("record " + count);
            }
        }
        return count;
    }
}
