package dev.millrace.expression.path;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records for the tests, and their values as JSON. */
final class Samples {
    static final DataRecord ORDER = order();

    private Samples() {}

    /** Single quotes stand for double ones. */
    static DataRecord record(String json) {
        var schema = new Schema(List.of(Field.required("json", Type.Simple.STRING)));
        DataRecord holder = DataRecord.of(schema, json.replace('\'', '"'));
        return (DataRecord) requireNonNull(
                RecordPaths.compile("unescapeJson(/json, 'true', 'true')").first(holder));
    }

    static String show(@Nullable Object value) {
        return Values.text(value).replace('"', '\'');
    }

    static String select(String path) {
        return show(RecordPaths.compile(path).values(ORDER));
    }

    private static DataRecord order() {
        DataRecord order = record("""
                {'name': 'Zoë Ng', 'qty': 3, 'rate': 1.5, 'gift': true, 'note': null, 'blank': ' ', 'unit price': 7,
                 'id': 1780000000000000001, 'previous': 1780000000000000002, 'total': 12345678901234567.80,
                 'home': {'city': 'Oslo', 'zip': '0150'}, 'work': {'city': 'Bodø', 'zip': null},
                 'items': [{'sku': 'a', 'n': 1}, {'sku': 'b', 'n': 20}, {'sku': null, 'n': 5}], 'sizes': [4, 5, 6]}
                """);
        var editor = new RecordEditor();
        order = editor.set(order, "tags", new TreeMap<>(Map.of("colour", "red", "fit", "slim")));
        return editor.set(order, "at", Instant.parse("2024-02-29T23:30:00.250Z"));
    }
}
