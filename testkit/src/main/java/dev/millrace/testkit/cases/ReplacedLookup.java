package dev.millrace.testkit.cases;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.flow.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks keys up, as text, in a table that a case gives. */
final class ReplacedLookup implements LookupService {
    private final Map<String, @Nullable Object> table = new HashMap<>();

    /** Called before the engine starts. */
    void fill(Yaml rows) {
        for (Yaml row : rows.fields().values()) table.put(row.key(), recordValue(JsonValues.of(row)));
    }

    @Override
    public List<String> keyNames() {
        return List.of("key");
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        return keys.stream().map(key -> table.get(Values.text(key))).toArray();
    }

    private static @Nullable Object recordValue(@Nullable Object json) {
        return switch (json) {
            case Map<?, ?> fields -> record(fields);
            case List<?> items ->
                items.stream().map(ReplacedLookup::recordValue).toList();
            case null, default -> json;
        };
    }

    private static DataRecord record(Map<?, ?> json) {
        var fields = new ArrayList<Field>();
        var values = new ArrayList<@Nullable Object>();
        for (var entry : json.entrySet()) {
            Object value = recordValue(entry.getValue());
            fields.add(Field.optional(
                    String.valueOf(entry.getKey()), value == null ? Type.Simple.STRING : Values.typeOf(value)));
            values.add(value);
        }
        return DataRecord.of(new Schema(fields, Schema.Origin.INFERRED), values.toArray());
    }
}
