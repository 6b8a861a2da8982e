package dev.millrace.records.json;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.ByteSink;
import dev.millrace.records.json.JsonRecordSetWriter.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints records and values as compact JSON into a buffer of its own. For one thread. */
final class ValuePrinter {
    final ByteSink out = new ByteSink(0);
    final JsonScanner scanner = new JsonScanner();
    final JsonRecordSetWriter.Settings settings;
    /** The records whose text is in the buffer. */
    final List<JsonRecord> made = new ArrayList<>();

    private final Layout.Cache layouts;
    private final Map<Schema, ObjectPrinter> printers = new HashMap<>();
    /** A schema that nobody wrote is no reason to change a value, or to refuse it. */
    private final boolean converts;

    ValuePrinter(JsonRecordSetWriter.Settings settings, Layout.Cache layouts, boolean converts) {
        this.settings = settings;
        this.layouts = layouts;
        this.converts = converts;
    }

    void clear() {
        out.truncate(0);
        made.clear();
    }

    ObjectPrinter printerOf(Schema schema) {
        ObjectPrinter printer = printers.get(schema);
        if (printer == null) {
            printer = new ObjectPrinter(layouts.of(schema), this);
            printers.put(schema, printer);
        }
        return printer;
    }

    /** The value as it will be printed in a field of the type, which may be null. */
    @Nullable
    Object conform(@Nullable Object value, @Nullable Type type) {
        if (!converts || type == null || value == null) return value;
        if (type == Type.Simple.STRING && value instanceof String) return value;
        boolean printedByParts = type instanceof Schema
                ? value instanceof DataRecord
                : type instanceof Type.ListOf
                        ? value instanceof List
                        : type instanceof Type.MapOf && value instanceof Map;
        return printedByParts ? value : Values.convert(value, type, settings.formats());
    }

    /** Prints a value that has been through {@link #conform}. */
    void print(@Nullable Object value, @Nullable Type type) {
        if (value instanceof String text) JsonText.quote(text, out);
        else if (value == null) out.write(JsonScanner.NULL.bytes);
        else if (value instanceof Number || value instanceof Boolean) number(value);
        else if (value instanceof DataRecord record)
            printerOf(type instanceof Schema schema ? schema : record.schema()).print(record);
        else if (value instanceof List<?> list) list(list, type instanceof Type.ListOf of ? of.element() : null);
        else if (value instanceof Map<?, ?> map) map(map, type instanceof Type.MapOf of ? of.value() : null);
        else if (value instanceof Temporal) print(time(value), null);
        else if (value instanceof byte[] bytes)
            JsonText.ascii(Arrays.toString(bytes).replace(" ", ""), out);
        else JsonText.quote(Values.text(value), out);
    }

    private void number(Object value) {
        boolean scientific = settings.scientificNotation();
        if (value instanceof Double || value instanceof Float) {
            String text = scientific ? value.toString() : Values.text(value);
            if (!Double.isFinite(((Number) value).doubleValue())) JsonText.quote(text, out);
            else JsonText.ascii(scientific || text.indexOf('E') < 0 ? text : JsonText.plain(text), out);
        } else {
            boolean plain = value instanceof BigDecimal decimal && (!scientific || decimal.scale() >= 0);
            JsonText.ascii(plain ? Values.text(value) : value.toString(), out);
        }
    }

    private Object time(Object value) {
        Timestamps timestamps = settings.timestamps();
        if (!(value instanceof Instant instant)
                || timestamps == Timestamps.AUTO
                || timestamps == Timestamps.FORMATTED) {
            return settings.formats().written(value);
        }
        BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond())
                .add(BigDecimal.valueOf(instant.getNano(), 9).stripTrailingZeros());
        if (timestamps == Timestamps.SECONDS) return seconds.setScale(Math.max(3, seconds.scale()));
        return seconds.movePointRight(3).setScale(0, RoundingMode.FLOOR);
    }

    private void list(List<?> list, @Nullable Type elementType) {
        out.write('[');
        int index = 0;
        try {
            for (Object element : list) {
                if (index > 0) out.write(',');
                print(conform(element, elementType), elementType);
                index++;
            }
        } catch (MismatchException e) {
            throw e.inElement(index);
        }
        out.write(']');
    }

    private void map(Map<?, ?> map, @Nullable Type valueType) {
        out.write('{');
        int start = out.size();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String key = String.valueOf(entry.getKey());
            if (out.size() > start) out.write(',');
            JsonText.quote(key, out);
            out.write(':');
            try {
                print(conform(entry.getValue(), valueType), valueType);
            } catch (MismatchException e) {
                throw e.inField(key);
            }
        }
        out.write('}');
    }
}
