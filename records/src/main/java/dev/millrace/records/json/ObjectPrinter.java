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
    private @Nullable FieldMapping mapping;

    ObjectPrinter(Layout layout, ValuePrinter values) {
        this.layout = layout;
        this.values = values;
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
        int count = layout.fields.length;
        var spans = new int[2 * count];
        JsonRecord[] nested = null;
        int flags = 0;
        int start = out.size();
        out.write('{');
        for (int i = 0; i < count; i++) {
            int source = fields.sources[i];
            if (base != null && isCopied(i, fields, base, changed)) {
                i = copyRun(i, fields, base, changed, start, spans);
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
                    nested[i] = values.printerOf(schema).print(inner);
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

    private static boolean isCopied(int index, FieldMapping fields, JsonRecord base, @Nullable ChangedRecord changed) {
        int source = fields.sources[index];
        return fields.sameType[index] && base.isToken(source) && (changed == null || changed.changeOf(source) < 0);
    }

    /** Copies a field, and at one go all that follow it in the source just as they are to be printed. Gives the last. */
    private int copyRun(
            int first, FieldMapping fields, JsonRecord base, @Nullable ChangedRecord changed, int start, int[] spans) {
        key(first, start);
        int from = base.spans[2 * fields.sources[first]];
        int shift = out.size() - start - from;
        int last = first;
        while (true) {
            int end = base.spans[2 * fields.sources[last] + 1];
            spans[2 * last] = base.spans[2 * fields.sources[last]] + shift;
            spans[2 * last + 1] = end + shift;
            int next = last + 1;
            boolean adjoins = next < layout.fields.length
                    && fields.sameKey[next]
                    && isCopied(next, fields, base, changed)
                    // A gap of just this length can hold nothing but a comma, the key and a colon.
                    && base.spans[2 * fields.sources[next]] - end == layout.keys[next].length + 2;
            if (!adjoins) {
                out.write(base.bytes, base.start + from, end - from);
                return last;
            }
            last = next;
        }
    }

    private boolean writesNull(int source, @Nullable JsonRecord base, @Nullable ChangedRecord changed) {
        if (nulls != Nulls.MISSING) return nulls == Nulls.NEVER;
        if (source < 0) return false;
        if (base == null || (changed != null && changed.changeOf(source) >= 0)) return true;
        return source < base.layout.fields.length && !base.isAbsent(source);
    }

    private void key(int index, int start) {
        if (out.size() > start + 1) out.write(',');
        out.write(layout.keys[index]);
        out.write(':');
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
