package dev.millrace.processors.record;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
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
import dev.millrace.processors.content.Fragments;
import dev.millrace.processors.content.Splits;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Splits a FlowFile into several of so many records each. A split of one record is that record alone, as in a message. */
@Component(
        nifi = "org.apache.nifi.processors.standard.SplitRecord",
        routes = {
            "splits: The parts.",
            "original: The input, once it is split.",
            "failure: The input, unchanged, if it cannot be read or written."
        })
public final class SplitRecord extends RecordProcessor {
    private static final Route SPLITS = new Route("splits");

    /** The number of records in this split. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;
    /** A UUID that all splits of one input share, with the input. */
    @Writes
    static final String IDENTIFIER = Fragments.IDENTIFIER;
    /** The number of the split, from 0. */
    @Writes
    static final String INDEX = Fragments.INDEX;
    /** The number of splits. The input gets it too. */
    @Writes
    static final String COUNT = Fragments.COUNT;
    /** The input's {@code filename}. */
    @Writes
    static final String ORIGINAL_FILENAME = Fragments.ORIGINAL_FILENAME;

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
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(SPLITS, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return purityOf(Stream.of(settings.size));
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        int size = settings.size.evaluate(file);
        var count = new AtomicLong();
        Splits.send(file, SPLITS, out, splits -> {
            try (RecordStream records = settings.reader.read(file)) {
                Schema schema = settings.writer.schema(file, records.schema());
                count.set(
                        size <= 1
                                ? cutSingly(file, records, schema, splits)
                                : cut(file, records, schema, size, splits));
            }
        });
        out.count("Records Split", count.get());
    }

    private long cut(FlowFile file, RecordStream records, Schema schema, int size, Splits splits) throws IOException {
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
