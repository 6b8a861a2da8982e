package dev.millrace.processors.record;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.Set;

/**
 * Reads records in one format and writes them in another. Fields are matched by name: one that the writer's schema lacks
 * is left out, and one that the data lacks is null.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ConvertRecord",
        routes = {"success: Converted.", "failure: The input, unchanged, if it cannot be read or written."})
public final class ConvertRecord extends RecordProcessor {
    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;

    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /** On failure, where the reader or the writer met bad data, and what it was. */
    @Writes
    static final String ERROR_MESSAGE = "record.error.message";

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes them in the new format.
     * @param includeEmpty Whether a FlowFile with no records is sent on. If not, it is dropped.
     */
    public record Settings(
            @Property(value = "Record Reader", formerly = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", formerly = "record-writer")
            RecordWriter writer,

            @Property(value = "Include Zero Record FlowFiles", formerly = "include-zero-record-flowfiles")
            @Default("true")
            boolean includeEmpty) {}

    private final Settings settings;

    public ConvertRecord(Settings settings) {
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        RecordSink sink;
        try (RecordStream records = settings.reader.read(file)) {
            sink = settings.writer.open(file, settings.writer.schema(file, records.schema()), out);
            for (DataRecord record = records.next(); record != null; record = records.next()) sink.write(record);
        }
        if (sink.count() > 0 || settings.includeEmpty) out.send(Route.SUCCESS, sink.finish(file));
        else out.drop(file);
        out.count(RECORDS_PROCESSED, sink.count());
    }

    @Override
    void fail(FlowFile file, String reason, Output out) {
        out.fail(file.with(ERROR_MESSAGE, reason), reason);
    }
}
