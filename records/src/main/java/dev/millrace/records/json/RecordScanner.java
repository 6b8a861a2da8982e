package dev.millrace.records.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes {@link JsonRecord}s of one layout, checking every value against its type. For one thread. */
final class RecordScanner implements JsonObjects.Reading {
    private final Layout layout;
    /** The records made from the present object, if they must be detached from its buffer. */
    private final List<JsonRecord> made = new ArrayList<>();

    private boolean detaching;
    /** What the present object has shown so far: its flags, and the size of its nested records. */
    private int flags;

    private int nestedSize;
    private @Nullable JsonRecord last;
    private @Nullable Layout knownEqual;

    RecordScanner(Layout layout) {
        this.layout = layout;
    }

    Layout layout() {
        return layout;
    }

    /** The record that was read or taken last. */
    JsonRecord last() {
        return requireNonNull(last);
    }

    @Override
    public void read(JsonScanner in, boolean bufferIsReused) {
        detaching = bufferIsReused;
        JsonRecord record = scan(in);
        if (detaching) JsonRecord.detach(record, made);
        last = record;
    }

    @Override
    public boolean take(JsonRecord settled) {
        if (settled.has(JsonRecord.UNSCANNED)) return false;
        if (settled.layout != layout) {
            if (settled.has(JsonRecord.CONVERTED)) return false;
            if (settled.layout != knownEqual && !settled.layout.schema.equals(layout.schema)) return false;
            knownEqual = settled.layout;
        }
        last = settled.as(layout);
        return true;
    }

    /** The scanner is at the object's opening brace. */
    JsonRecord scan(JsonScanner in) {
        if (detaching) made.clear();
        return record(in, layout);
    }

    private JsonRecord record(JsonScanner in, Layout shape) {
        byte[] bytes = in.bytes();
        int start = in.position();
        int roughness = in.roughness();
        int count = shape.fields.length;
        var spans = new int[2 * count];
        Object[] values = null;
        flags = 0;
        nestedSize = 0;
        int expected = 0;
        for (boolean more = in.enter('}'); more; more = in.next('}')) {
            int unread = in.takePlainFields(shape, expected, spans, start);
            if (unread > expected) {
                // Of two members with one name, the last counts.
                if (values != null) Arrays.fill(values, expected, unread, null);
                expected = unread;
                continue;
            }
            int index =
                    expected < count && in.takeKey(shape.keys[expected]) ? expected : shape.schema.indexOf(in.key());
            int first = in.peek();
            int from = in.position();
            if (index < 0) {
                in.skipValue();
                flags |= JsonRecord.ROUGH;
                continue;
            }
            Object value = null;
            boolean isNull = first == 'n';
            if (first == '{' || first == '[') {
                value = fieldValue(in, shape, index, from);
            } else {
                in.skipValue();
                if (!isNull && !shape.tokens[index].accepts(bytes, from, in.position())) {
                    value = fieldValue(in, shape, index, from);
                    isNull = value == null;
                }
            }
            if (value != null && values == null) values = new Object[count];
            if (values != null) values[index] = value;
            if (isNull) flags |= JsonRecord.NULLS;
            spans[2 * index] = from - start;
            spans[2 * index + 1] = isNull ? JsonRecord.NULL : in.position() - start;
            expected = index + 1;
        }
        if (in.roughness() != roughness) flags |= JsonRecord.ROUGH;
        var record = new JsonRecord(shape, bytes, start, in.position() - start, spans, values, flags);
        record.nestedSize = nestedSize;
        if (detaching) made.add(record);
        return record;
    }

    private @Nullable Object fieldValue(JsonScanner in, Layout owner, int index, int from) {
        Field field = owner.fields[index];
        try {
            if (in.position() > from) return scalar(in.bytes(), from, in.position(), field.type());
            if (field.type() instanceof Schema schema && in.peek() == '{')
                return nested(in, owner.nested(index, schema));
            int ownNulls = flags & JsonRecord.NULLS;
            Object container = value(in, field.type(), owner, index);
            if ((flags & JsonRecord.NULLS) != 0) flags |= JsonRecord.DEEP_NULLS;
            flags = (flags & ~JsonRecord.NULLS) | ownNulls | JsonRecord.CONVERTED;
            return container;
        } catch (MismatchException e) {
            throw e.inField(field.name());
        }
    }

    private JsonRecord nested(JsonScanner in, Layout shape) {
        int outerFlags = flags;
        int outerSize = nestedSize;
        JsonRecord record = record(in, shape);
        flags |= outerFlags;
        nestedSize = (int) Math.min((long) outerSize + record.indexSize(), Integer.MAX_VALUE / 2);
        return record;
    }

    /** Any value inside the owner's field. */
    private @Nullable Object value(JsonScanner in, Type type, Layout owner, int index) {
        int first = in.peek();
        int from = in.position();
        if (first == '{' && type instanceof Schema schema) return nested(in, owner.nested(index, schema));
        if (first == '{' && type instanceof Type.MapOf map) return map(in, () -> value(in, map.value(), owner, index));
        if (first == '[' && type instanceof Type.ListOf list)
            return list(in, () -> value(in, list.element(), owner, index));
        if ((first == '{' || first == '[') && type != Type.Simple.STRING) return convert(untyped(in), type);
        in.skipValue();
        if (first == '{' || first == '[') return JsonText.compact(in.bytes(), from, in.position());
        return first == 'n' ? null : scalar(in.bytes(), from, in.position(), type);
    }

    private @Nullable Object scalar(byte[] bytes, int from, int to, Type type) {
        flags |= JsonRecord.CONVERTED;
        if (type == Type.Simple.STRING && bytes[from] != '"') return JsonScanner.token(bytes, from, to);
        return convert(untypedScalar(bytes, from, to), type);
    }

    private @Nullable Object convert(@Nullable Object value, Type type) {
        Object converted = Values.convert(value, type, layout.formats);
        if (converted instanceof Temporal) flags |= JsonRecord.TIMES;
        return converted;
    }

    /** A value as lists, maps and scalars, for a type that does not tell how to read it. */
    private static @Nullable Object untyped(JsonScanner in) {
        int first = in.peek();
        int from = in.position();
        if (first == '{') return map(in, () -> untyped(in));
        if (first == '[') return list(in, () -> untyped(in));
        in.skipValue();
        return untypedScalar(in.bytes(), from, in.position());
    }

    private static @Nullable Object untypedScalar(byte[] bytes, int from, int to) {
        return switch (bytes[from]) {
            case '"' -> JsonScanner.string(bytes, from, to);
            case 't', 'f' -> bytes[from] == 't';
            case 'n' -> null;
            default -> Token.number(bytes, from, to);
        };
    }

    private static List<@Nullable Object> list(JsonScanner in, Supplier<@Nullable Object> element) {
        var list = new ArrayList<@Nullable Object>();
        try {
            for (boolean more = in.enter(']'); more; more = in.next(']')) list.add(element.get());
        } catch (MismatchException e) {
            throw e.inElement(list.size());
        }
        return list;
    }

    private static Map<String, @Nullable Object> map(JsonScanner in, Supplier<@Nullable Object> entry) {
        var map = new LinkedHashMap<String, @Nullable Object>();
        for (boolean more = in.enter('}'); more; more = in.next('}')) {
            String key = in.key();
            try {
                map.put(key, entry.get());
            } catch (MismatchException e) {
                throw e.inField(key);
            }
        }
        return map;
    }
}
