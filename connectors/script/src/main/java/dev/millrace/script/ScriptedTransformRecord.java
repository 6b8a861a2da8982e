package dev.millrace.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.script.nifi.ScriptLog;
import dev.millrace.script.nifi.ScriptRecord;
import groovy.lang.Script;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a Groovy script for each record. It has {@code record}, {@code recordIndex}, {@code attributes} and {@code log},
 * and returns a record, a collection of records, or null to drop it.
 */
@Component(
        nifi = "org.apache.nifi.processors.script.ScriptedTransformRecord",
        routes = {
            "success: The records that the script returned.",
            "failure: The input, unchanged, if it cannot be read or written, or the script throws."
        })
public final class ScriptedTransformRecord implements Processor {
    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = "record.count";

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes those that the script returns.
     * @param script The script.
     */
    public record Settings(
            @Property("Record Reader") RecordReader reader,
            @Property("Record Writer") RecordWriter writer,
            @Include ScriptSettings script) {}

    private final Settings settings;
    private final ScriptSource source;
    private @Nullable CompiledScript compiled;
    private @Nullable Script script;

    public ScriptedTransformRecord(Settings settings) {
        this.settings = settings;
        this.source = settings.script.source();
    }

    @Override
    public void start(Context context) throws IOException {
        compiled = new CompiledScript(source);
        script = compiled.newInstance(Map.of("log", new ScriptLog(context)));
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    /** A script may count or remember, so it sees each record once, in order. */
    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try {
                transform(file, out);
            } catch (BadDataException e) {
                out.fail(file, String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (compiled != null) compiled.close();
    }

    private void transform(FlowFile file, Output out) throws IOException {
        requireNonNull(script).getBinding().setVariable("attributes", Collections.unmodifiableMap(file.attributes()));
        long read = 0;
        long dropped = 0;
        try (RecordStream records = settings.reader.read(file)) {
            var results = new ScriptedRecords(settings.writer, file, records.schema(), out);
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                List<DataRecord> returned = evaluate(record, read++);
                if (returned.isEmpty()) dropped++;
                for (DataRecord result : returned) results.add(result);
            }
            out.send(Route.SUCCESS, results.finish());
        }
        out.count("Records Transformed", read - dropped);
        out.count("Records Dropped", dropped);
    }

    private List<DataRecord> evaluate(DataRecord record, long index) {
        Script running = requireNonNull(script);
        running.getBinding().setVariable("record", new ScriptRecord(record));
        running.getBinding().setVariable("recordIndex", index);
        try {
            Object returned = running.run();
            if (returned == null) return List.of();
            if (returned instanceof Collection<?> several)
                return several.stream().map(ScriptedTransformRecord::asRecord).toList();
            return List.of(asRecord(returned));
        } catch (Exception | AssertionError | StackOverflowError e) {
            throw new BadDataException("Record " + (index + 1) + ": " + CompiledScript.describe(e));
        }
    }

    private static DataRecord asRecord(@Nullable Object returned) {
        if (returned instanceof ScriptRecord record) return record.result();
        throw new IllegalArgumentException(
                "it returned something other than a record, a collection of records or null. End it with: return record");
    }
}
