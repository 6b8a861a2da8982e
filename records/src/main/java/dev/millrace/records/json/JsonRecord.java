package dev.millrace.records.json;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record that is its JSON text and the positions of its fields. It does not change once it has been handed out. */
final class JsonRecord implements DataRecord {
    /** The text has white space, exponents or fields that the schema lacks, so it cannot simply be copied. */
    static final int ROUGH = 1;
    /** A field is null, here or in a record that is itself a field. */
    static final int NULLS = 2;
    /** A field is null in a record inside a list or a map. */
    static final int DEEP_NULLS = 4;
    /** Some value was converted when it was read, so it depends on the layout. */
    static final int CONVERTED = 8;
    /** Some value is a date or a time. */
    static final int TIMES = 16;
    /** A writer printed it without noting all of the above, so a reader must scan it. */
    static final int UNSCANNED = 32;

    /** In {@link #spans}, in place of a value's end. */
    static final int ABSENT = 0;

    static final int NULL = -1;

    private static final int OBJECT_SIZE = 80;

    final Layout layout;
    /** For each field, where its value starts and ends, counted from {@link #start}. */
    final int[] spans;
    /** Nested records and converted values; null for the rest, or if there are none. */
    final @Nullable Object @Nullable [] values;

    final int flags;
    final int length;
    byte[] bytes;
    int start;
    /** The heap that its nested records take, without their text. */
    int nestedSize;

    JsonRecord(
            Layout layout,
            byte[] bytes,
            int start,
            int length,
            int[] spans,
            @Nullable Object @Nullable [] values,
            int flags) {
        this.layout = layout;
        this.bytes = bytes;
        this.start = start;
        this.length = length;
        this.spans = spans;
        this.values = values;
        this.flags = flags;
    }

    /** Gives a record that was made in a reused buffer, and the records inside it, bytes of their own. */
    static void detach(JsonRecord record, List<JsonRecord> itAndNested) {
        int from = record.start;
        byte[] own = Arrays.copyOfRange(record.bytes, from, from + record.length);
        for (int i = 0; i < itAndNested.size(); i++) {
            itAndNested.get(i).bytes = own;
            itAndNested.get(i).start -= from;
        }
    }

    @Override
    public Schema schema() {
        return layout.schema;
    }

    @Override
    public @Nullable Object get(int index) {
        if (has(UNSCANNED))
            return new RecordScanner(layout).scan(scanner(new JsonScanner())).get(index);
        Field field = layout.fields[index];
        int end = spans[2 * index + 1];
        if (end <= ABSENT) return end == NULL && field.nullable() ? null : field.defaultValue();
        Object value = values == null ? null : values[index];
        if (value == null)
            return layout.tokens[index].decode(bytes, start + spans[2 * index], start + end, field.type());
        return value instanceof JsonRecord nested ? nested.as(layout.nested(index, (Schema) field.type())) : value;
    }

    @Override
    public DataRecord with(Schema wider, int[] indexes, @Nullable Object[] changes) {
        return new ChangedRecord(this, wider, indexes, changes);
    }

    boolean has(int anyOfFlags) {
        return (flags & anyOfFlags) != 0;
    }

    /** Whether the field's text is a token that its layout accepts. */
    boolean isToken(int index) {
        return spans[2 * index + 1] > ABSENT && (values == null || values[index] == null);
    }

    @Override
    public boolean isAbsent(int index) {
        return spans[2 * index + 1] == ABSENT;
    }

    /** Whether its text is just its fields, each once, in the layout's order and under its own name. */
    boolean isSpeltAsLaidOut() {
        if (has(ROUGH | UNSCANNED) || layout.hasAliases) return false;
        int end = 0;
        for (int i = 0; i < layout.labels.length; i++) {
            if (isAbsent(i)) continue;
            // A gap of just this length can hold nothing but a brace or a comma, the key and a colon.
            if (spans[2 * i] != end + 1 + layout.labels[i].length) return false;
            end = spans[2 * i + 1];
            if (end != NULL) continue;
            // Blank text is null too, as a number or a time.
            if (bytes[start + spans[2 * i]] != 'n') return false;
            end = spans[2 * i] + JsonScanner.NULL.length;
        }
        return end == length - 1;
    }

    /** The same record under another layout of an equal schema. */
    JsonRecord as(Layout other) {
        if (other == layout) return this;
        var same = new JsonRecord(other, bytes, start, length, spans, values, flags);
        same.nestedSize = nestedSize;
        return same;
    }

    JsonScanner scanner(JsonScanner reused) {
        return reused.reset(bytes, start, start + length);
    }

    /** The heap that it takes besides its text and converted values. */
    int indexSize() {
        return OBJECT_SIZE + 6 * spans.length + nestedSize;
    }
}
