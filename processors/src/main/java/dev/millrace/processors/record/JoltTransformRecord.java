package dev.millrace.processors.record;

import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.json.JoltRecords;
import dev.millrace.processors.json.JoltSettings;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Reshapes each record with a Jolt specification. A result that is an array gives a record for each element. */
@Component(
        nifi = "org.apache.nifi.processors.jolt.JoltTransformRecord",
        formerly = "org.apache.nifi.processors.jolt.record.JoltTransformRecord",
        bundle = "nifi-jolt-nar",
        routes = {
            "success: The new records.",
            "original: The input, once it is transformed.",
            "failure: The input, unchanged, if it cannot be read, transformed or written."
        })
public final class JoltTransformRecord extends RecordProcessor {
    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes the results. If it inherits their schema, that is inferred from all of them.
     */
    @NoEffect(
            value = {"Transform Cache Size", "jolt-record-transform-cache-size"},
            because = "The recent specifications are always kept compiled.")
    public record Settings(
            @Include JoltSettings jolt,

            @Property(value = "Record Reader", nifi23 = "jolt-record-record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "jolt-record-record-writer")
            RecordWriter writer) {}

    private final Settings settings;
    private final JoltRecords jolt;

    public JoltTransformRecord(Settings settings) {
        this.settings = settings;
        this.jolt = new JoltRecords(settings.jolt);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return jolt.purity();
    }

    @Override
    public void start(Context context) throws IOException {
        jolt.start();
    }

    @Override
    public void close() throws IOException {
        jolt.close();
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        RecordSink sink = WideningWriter.runOne(settings.writer, file, out, writer -> {
            JoltRecords.Job job = jolt.new Job(file);
            try (var chunks = new Chunks(settings.reader, file)) {
                for (List<DataRecord> records = chunks.next(); !records.isEmpty(); records = chunks.next()) {
                    writer.write(job.transform(records));
                }
                job.checkGaveRecords();
                writer.end(chunks.schema());
            }
        });
        out.send(Route.SUCCESS, sink.finish(file.child(Bytes.EMPTY)));
        out.send(Route.ORIGINAL, file);
    }
}
