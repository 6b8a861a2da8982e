package dev.millrace.records.json;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.records.ByteSink;
import dev.millrace.records.json.JsonRecordSetWriter.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * Prints records in one schema. It copies what it can from a record's own text, and notes where each field lands, so
 * that the next reader need not scan the result. For one thread.
 */
final class ObjectPrinter {
    private final Layout layout;
    private final ValuePrinter values;
    private final ByteSink out;
    private final Nulls nulls;

    /** The printers of the fields that are records. */
    private final @Nullable ObjectPrinter[] ofFields;

    private @Nullable FieldMapping mapping;

    ObjectPrinter(Layout layout, ValuePrinter values) {
        this.layout = layout;
        this.values = values;
        this.ofFields = new ObjectPrinter[layout.fields.length];
        this.out = values.out;
        this.nulls = values.settings.nulls();
    }

    /** Whether the record's own text is its printed form, byte for byte. */
    boolean isPrinted(JsonRecord record) {
        return record.layout == layout || (!record.has(JsonRecord.ROUGH) && passesThrough(record));
    }

    /** Appends the record to the buffer, and gives what a reader of the same schema would make of that text. */
    JsonRecord print(DataRecord record) {
        if (record instanceof ChangedRecord changed) return printFields(record, changed.base(), changed);
        if (!(record instanceof JsonRecord text)) return printFields(record, null, null);
        if (!passesThrough(text)) return printFields(record, text, null);
        int start = out.size();
        if (text.has(JsonRecord.ROUGH)) {
            JsonText.copy(text.scanner(values.scanner), layout.schema, values.settings.scientificNotation(), out);
            return made(start, text.spans, null, JsonRecord.UNSCANNED);
        }
        out.write(text.bytes, text.start, text.length);
        return text;
    }

    /** NiFi's rule: a record that is unchanged, in the same schema and free of nulls goes out as it came in. */
    private boolean passesThrough(JsonRecord record) {
        FieldMapping fields = mapping(record.layout.schema, record.layout);
        int obstacles = nulls == Nulls.ALWAYS ? JsonRecord.NULLS | JsonRecord.DEEP_NULLS : JsonRecord.NULLS;
        return fields.passesThrough && !record.has(fields.reformatsTimes ? obstacles | JsonRecord.TIMES : obstacles);
    }

    @SuppressWarnings("ReferenceEquality") // An equal schema only costs a new mapping.
    private FieldMapping mapping(Schema schema, @Nullable Layout source) {
        FieldMapping known = mapping;
        if (known == null || known.schema != schema || known.source != source) {
            known = new FieldMapping(schema, source, layout, values.settings);
            mapping = known;
        }
        return known;
    }

    private JsonRecord printFields(DataRecord record, @Nullable JsonRecord base, @Nullable ChangedRecord changed) {
        FieldMapping fields = mapping(record.schema(), base == null ? null : base.layout);
        boolean[] copyable = fields.copyable(changed);
        int count = layout.fields.length;
        var spans = new int[2 * count];
        JsonRecord[] nested = null;
        int flags = 0;
        int start = out.size();
        out.write('{');
        for (int i = 0; i < count; i++) {
            int source = fields.sources[i];
            if (base != null && copyable[i] && base.isToken(source)) {
                i = copyRun(i, fields, copyable, base, start, spans);
                continue;
            }
            Field field = layout.fields[i];
            try {
                Object value = values.conform(source < 0 ? null : record.get(source), field.type());
                if (value == null && (source < 0 || !field.nullable())) value = field.defaultValue();
                if (value == null && !writesNull(source, base, changed)) continue;
                key(i, start);
                int from = out.size();
                if (value instanceof DataRecord inner && field.type() instanceof Schema schema) {
                    if (nested == null) nested = new JsonRecord[count];
                    nested[i] = printerOf(i, schema).print(inner);
                    flags |= nested[i].has(JsonRecord.CONVERTED) ? JsonRecord.UNSCANNED : nested[i].flags;
                } else {
                    values.print(value, field.type());
                    if (value == null) flags |= JsonRecord.NULLS;
                    else if (!layout.tokens[i].accepts(out.array(), from, out.size())) flags |= JsonRecord.UNSCANNED;
                }
                spans[2 * i] = from - start;
                spans[2 * i + 1] = value == null ? JsonRecord.NULL : out.size() - start;
            } catch (MismatchException e) {
                throw e.inField(field.name());
            }
        }
        out.write('}');
        return made(start, spans, nested, flags);
    }

    private ObjectPrinter printerOf(int index, Schema schema) {
        ObjectPrinter printer = ofFields[index];
        if (printer == null) {
            printer = values.printerOf(schema);
            ofFields[index] = printer;
        }
        return printer;
    }

    /** Copies a field, and at one go all that follow it in the source just as they are to be printed. Gives the last. */
    private int copyRun(int first, FieldMapping fields, boolean[] copyable, JsonRecord base, int start, int[] spans) {
        key(first, start);
        int[] known = base.spans;
        int from = known[2 * fields.sources[first]];
        int end = known[2 * fields.sources[first] + 1];
        int shift = out.size() - start - from;
        spans[2 * first] = from + shift;
        spans[2 * first + 1] = end + shift;
        int next = first + 1;
        for (; next < copyable.length && copyable[next]; next++) {
            int source = fields.sources[next];
            if (!base.isToken(source) || known[2 * source] - end != fields.gaps[next]) break;
            end = known[2 * source + 1];
            spans[2 * next] = known[2 * source] + shift;
            spans[2 * next + 1] = end + shift;
        }
        out.write(base.bytes, base.start + from, end - from);
        return next - 1;
    }

    private boolean writesNull(int source, @Nullable JsonRecord base, @Nullable ChangedRecord changed) {
        if (nulls != Nulls.MISSING) return nulls == Nulls.NEVER;
        if (source < 0) return false;
        if (base == null || (changed != null && changed.changeOf(source) >= 0)) return true;
        return source < base.layout.fields.length && !base.isAbsent(source);
    }

    private void key(int index, int start) {
        if (out.size() > start + 1) out.write(',');
        out.write(layout.labels[index].bytes);
    }

    private JsonRecord made(int start, int[] spans, JsonRecord @Nullable [] nested, int flags) {
        var record = new JsonRecord(layout, out.array(), start, out.size() - start, spans, nested, flags);
        for (int i = 0; nested != null && i < nested.length; i++) {
            if (nested[i] != null) record.nestedSize += nested[i].indexSize();
        }
        values.made.add(record);
        return record;
    }
}
