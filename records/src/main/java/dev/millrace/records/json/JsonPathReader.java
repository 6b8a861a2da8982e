package dev.millrace.records.json;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.records.SchemaAccess;
import java.io.IOException;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Reads each JSON object as a record whose fields JSONPaths select. The objects stand as they do for JsonTreeReader. */
@Component(nifi = "org.apache.nifi.json.JsonPathReader", bundle = "nifi-record-serialization-services-nar")
public final class JsonPathReader implements RecordReader {
    /**
     * @param strategy Where the schema comes from. An inferred one is that of the selected values.
     * @param maxStringLength The length of the longest string to accept.
     * @param syntax How strictly the JSON must follow the standard.
     * @param allowComments Whether comments in the style of Java are accepted even under standard parsing.
     * @param paths One JSONPath per property, which is named after its field.
     */
    public record Settings(
            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("INFER")
            JsonTreeReader.Strategy strategy,

            @Include SchemaAccess.Settings access,
            @Property("Max String Length") @Default("20 MB") DataSize maxStringLength,

            @Property(value = "Parsing Strategy", since = Property.Since.LATER_NIFI) @Default("STANDARD")
            JsonTreeReader.Syntax syntax,

            @Property("Allow Comments") @Default("false") boolean allowComments,
            @Include TimeFormats formats,
            @Dynamic SequencedMap<String, JsonSelector> paths) {}

    private final JsonTreeReader selected;

    public JsonPathReader(Settings settings) {
        if (settings.paths().isEmpty()) {
            throw new SettingException(
                    "JSONPath", "there are no fields. Add a property such as city = $.address.city.");
        }
        var selection = new SelectedObjects.Selection(settings.paths());
        selected = new JsonTreeReader(
                new JsonTreeReader.Settings(
                        settings.strategy(),
                        settings.access(),
                        JsonTreeReader.Start.ROOT,
                        null,
                        JsonTreeReader.SchemaScope.SELECTED_PART,
                        settings.maxStringLength(),
                        settings.syntax(),
                        settings.allowComments(),
                        settings.formats()),
                objects -> new SelectedObjects(objects, selection));
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        return new Decoded(selected.read(file));
    }

    @Override
    public RecordStream readAsFound(FlowFile file, boolean converts) throws IOException {
        return selected.readAsFound(file, converts);
    }

    /** The text of the selected values is not the user's, so no writer may keep it. */
    private record Decoded(RecordStream records) implements RecordStream {
        @Override
        public Schema schema() {
            return records.schema();
        }

        @Override
        public @Nullable DataRecord next() throws IOException {
            DataRecord record = records.next();
            if (record == null) return null;
            @Nullable Object[] values = new Object[schema().fields().size()];
            for (int i = 0; i < values.length; i++) {
                Object value = record.get(i);
                values[i] = value == null ? schema().fields().get(i).defaultValue() : value;
            }
            return DataRecord.of(schema(), values);
        }

        @Override
        public void close() throws IOException {
            records.close();
        }
    }
}
