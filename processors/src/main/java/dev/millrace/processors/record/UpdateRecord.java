package dev.millrace.processors.record;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.RecentResults;
import dev.millrace.expression.path.Assignment;
import dev.millrace.expression.path.RecordPaths;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/** Sets fields of each record, to text or to the values of other fields. The properties apply one after another. */
@Component(
        nifi = "org.apache.nifi.processors.standard.UpdateRecord",
        routes = {
            "success: With the updated records.",
            "failure: The input, unchanged, if it cannot be read, updated or written."
        })
public final class UpdateRecord extends RecordProcessor {
    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;
    /** On failure, where the bad data was, and what it was. */
    @Writes
    static final String ERROR_MESSAGE = ConvertRecord.ERROR_MESSAGE;

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes the updated records. If it inherits their schema, that includes the new fields.
     * @param strategy What the values of the properties are.
     * @param updates One per property: its name is a RecordPath, and its value is what the selected fields become.
     */
    public record Settings(
            @Property(value = "Record Reader", formerly = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", formerly = "record-writer")
            RecordWriter writer,

            @Property(value = "Replacement Value Strategy", formerly = "replacement-value-strategy") @Default("LITERAL")
            Strategy strategy,

            @Dynamic SequencedMap<String, Expression<String>> updates) {}

    public enum Strategy {
        /**
         * Text. Its expressions can use {@code field.name}, {@code field.type}, {@code field.value} and {@code
         * record.index}, which counts from 1.
         */
        @Choice(value = "literal-value", label = "Literal Value")
        LITERAL,
        /** A RecordPath, in which {@code .} is the field that is being set. Several values become a record. */
        @Choice(value = "record-path-value", label = "Record Path Value")
        RECORD_PATH
    }

    /** One property, for one FlowFile. */
    interface Update {
        DataRecord apply(DataRecord record, long number);
    }

    private final Settings settings;
    private final List<Function<FlowFile, Update>> updates = new ArrayList<>();
    private final Function<String, RecordPath> paths = new RecentResults<>(RecordPaths::compile);
    private final boolean replacesRoot;

    public UpdateRecord(Settings settings) {
        if (settings.updates.isEmpty()) {
            throw new SettingException(
                    "RecordPath", "there is nothing to update. Add a property such as /status = paid.");
        }
        this.settings = settings;
        settings.updates.forEach((target, value) -> {
            try {
                updates.add(compile(paths.apply(target), value));
            } catch (SyntaxException e) {
                throw new SettingException(target, String.valueOf(e.getMessage()));
            }
        });
        replacesRoot = settings.updates.keySet().stream()
                .anyMatch(target -> Set.of("/", ".").contains(target.strip()));
    }

    private Function<FlowFile, Update> compile(RecordPath target, Expression<String> value) {
        if (settings.strategy == Strategy.LITERAL) return file -> new LiteralUpdate(target, value, file);
        value.constant().ifPresent(RecordPaths::compile);
        return file -> {
            var assignment = new Assignment(target, paths.apply(value.evaluate(file)));
            return (record, number) -> assignment.apply(record);
        };
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return purityOf(settings.updates.values().stream());
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        var ofFile = new ArrayList<Update>(updates.size());
        for (Function<FlowFile, Update> update : updates) ofFile.add(update.apply(file));
        RecordSink sink = WideningWriter.runOne(settings.writer, file, out, writer -> {
            try (var chunks = new Chunks(settings.reader, file)) {
                if (!replacesRoot) writer.include(chunks.schema());
                long number = 0;
                for (List<DataRecord> records = chunks.next(); !records.isEmpty(); records = chunks.next()) {
                    for (int i = 0; i < records.size(); i++) records.set(i, update(records.get(i), ++number, ofFile));
                    writer.write(records);
                }
                writer.end(chunks.schema());
            }
        });
        out.send(Route.SUCCESS, sink.finish(file));
        out.count(RECORDS_PROCESSED, sink.count());
    }

    private static DataRecord update(DataRecord record, long number, List<Update> updates) {
        try {
            DataRecord updated = record;
            for (Update update : updates) updated = update.apply(updated, number);
            return updated;
        } catch (BadDataException e) {
            throw new BadDataException("record " + number + ", " + e.getMessage(), e);
        }
    }

    @Override
    void fail(FlowFile file, String reason, Output out) {
        out.fail(file.with(ERROR_MESSAGE, reason), reason);
    }
}
