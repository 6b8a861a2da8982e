package dev.millrace.api.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts values to types, for {@link Values}. */
record Conversion(TimeFormats formats) {
    private static final int QUOTED_LENGTH = 60;
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    @Nullable
    Object convert(Object value, Type type) {
        Object converted = attempt(value, type);
        if (converted != null) return converted;
        if (value instanceof String text && text.isBlank() && isQuantity(type)) return null;
        throw mismatch(value, type);
    }

    /** An option of a choice, and a value converted to it. */
    record Chosen(Type type, Object value) {}

    Chosen choose(Object value, Type.OneOf choice) {
        if (value instanceof Number
                && Values.typeOf(value) instanceof Type.Simple own
                && choice.options().contains(own)) {
            return new Chosen(own, value);
        }
        Chosen best = null;
        int bestFit = -1;
        MismatchException inner = null;
        for (Type option : choice.options()) {
            int fit = fit(value, option);
            try {
                Object converted = fit > bestFit ? attempt(value, option) : null;
                if (converted != null) {
                    best = new Chosen(option, converted);
                    bestFit = fit;
                }
            } catch (MismatchException e) {
                inner = e;
            }
        }
        if (best != null) return best;
        throw inner != null ? inner : mismatch(value, choice);
    }

    /** Null if the value is not of the type; a part of a container that is not of its type throws. */
    private @Nullable Object attempt(Object value, Type type) {
        if (type instanceof Type.Simple simple) return simple(value, simple);
        if (type instanceof Type.Decimal) return Numbers.decimal(value);
        if (type instanceof Schema schema) return record(value, schema);
        if (type instanceof Type.ListOf list) return value instanceof List<?> elements ? list(elements, list) : null;
        if (type instanceof Type.MapOf map) return map(value, map);
        if (type instanceof Type.OneOf choice) return choose(value, choice).value();
        String symbol = Values.text(value);
        return ((Type.Symbols) type).symbols().contains(symbol) ? symbol : null;
    }

    private @Nullable Object simple(Object value, Type.Simple type) {
        return switch (type) {
            case STRING -> value instanceof String ? value : string(value);
            case INT -> value instanceof Integer ? value : Numbers.convert(value, type);
            case LONG -> value instanceof Long ? value : Numbers.convert(millis(value), type);
            case DOUBLE -> value instanceof Double ? value : Numbers.convert(value, type);
            case FLOAT -> value instanceof Float ? value : Numbers.convert(value, type);
            case BIGINT -> Numbers.convert(value, type);
            case BOOLEAN -> value instanceof Boolean ? value : flag(value);
            case DATE, TIME, TIMESTAMP -> Values.typeOf(value) == type ? value : formats.read(value, type);
            case BYTES -> bytes(value);
            case UUID -> uuid(value);
        };
    }

    private @Nullable String string(Object value) {
        if (!(value instanceof byte[] bytes)) {
            TimeFormat format = TimeFormats.isTemporal(value) ? formats.of(Values.typeOf(value)) : null;
            return format == null ? Values.text(value) : format.print(value);
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notText) {
            return null;
        }
    }

    private static Object millis(Object value) {
        return TimeFormats.isTemporal(value) ? TimeFormats.NONE.written(value) : value;
    }

    private static @Nullable Boolean flag(Object value) {
        String text = value instanceof String string ? string.strip() : "";
        if (text.equalsIgnoreCase("true")) return true;
        return text.equalsIgnoreCase("false") ? Boolean.FALSE : null;
    }

    private static @Nullable Object bytes(Object value) {
        if (value instanceof String text) return text.getBytes(UTF_8);
        if (!(value instanceof List<?> list)) return value instanceof byte[] ? value : null;
        var bytes = new byte[list.size()];
        for (int i = 0; i < bytes.length; i++) {
            if (!(list.get(i) instanceof Integer number) || number < Byte.MIN_VALUE || number > 0xFF) return null;
            bytes[i] = number.byteValue();
        }
        return bytes;
    }

    private static @Nullable Object uuid(Object value) {
        if (value instanceof String text) return UUID_FORM.matcher(text).matches() ? UUID.fromString(text) : null;
        if (value instanceof byte[] bytes && bytes.length == 2 * Long.BYTES) {
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            return new UUID(halves.getLong(), halves.getLong());
        }
        return value instanceof UUID ? value : null;
    }

    private List<@Nullable Object> list(List<?> elements, Type.ListOf type) {
        var converted = new ArrayList<@Nullable Object>(elements.size());
        for (Object element : elements) {
            try {
                converted.add(element == null ? null : convert(element, type.element()));
            } catch (MismatchException e) {
                throw e.inElement(converted.size());
            }
        }
        return converted;
    }

    private @Nullable Object map(Object value, Type.MapOf type) {
        Map<?, ?> entries = Values.entries(value);
        if (entries == null) return null;
        var converted = new LinkedHashMap<String, @Nullable Object>();
        entries.forEach((key, entry) -> converted.put(key.toString(), field(key.toString(), entry, type.value())));
        return converted;
    }

    private @Nullable DataRecord record(Object value, Schema schema) {
        if (!(value instanceof DataRecord) && !(value instanceof Map)) return null;
        var values = new Object[schema.fields().size()];
        for (int i = 0; i < values.length; i++) {
            Field field = schema.fields().get(i);
            Object found = named(value, field.name());
            for (int alias = 0; found == null && alias < field.aliases().size(); alias++) {
                found = named(value, field.aliases().get(alias));
            }
            if (found == null && !(field.nullable() && has(value, field.name()))) found = field.defaultValue();
            values[i] = field(field.name(), found, field.type());
        }
        return DataRecord.of(schema, values);
    }

    private static @Nullable Object named(Object holder, String name) {
        return holder instanceof DataRecord record ? record.get(name) : ((Map<?, ?>) holder).get(name);
    }

    private static boolean has(Object holder, String name) {
        return holder instanceof DataRecord record
                ? record.schema().indexOf(name) >= 0
                : ((Map<?, ?>) holder).containsKey(name);
    }

    private @Nullable Object field(String name, @Nullable Object value, Type type) {
        try {
            return value == null ? null : convert(value, type);
        } catch (MismatchException e) {
            throw e.inField(name);
        }
    }

    /** How well an option suits a value that can be converted to it: the more is kept as it is, the higher. */
    private int fit(Object value, Type option) {
        if (Values.isContainer(value)) return containerFit(value, option);
        if (value instanceof String && formats.of(option) != null) return 6;
        Type own = Values.typeOf(value);
        if (own.equals(option) || (own instanceof Type.Decimal && option instanceof Type.Decimal)) return 5;
        if (option == Type.Simple.STRING) return 1;
        if (option == Type.Simple.FLOAT || option == Type.Simple.DOUBLE) {
            BigDecimal exact = Numbers.decimal(value);
            Object rounded = Numbers.convert(value, (Type.Simple) option);
            BigDecimal kept = rounded == null ? null : Numbers.decimal(rounded);
            if (exact == null || kept == null || exact.compareTo(kept) != 0) return 0;
            return exact.scale() > 0 ? 4 : 2;
        }
        if (isTime(option)) return 2;
        boolean dropsPoint =
                !(option instanceof Type.Decimal) && Values.text(value).contains(".");
        return dropsPoint ? 2 : 3;
    }

    private static int containerFit(Object value, Type option) {
        Map<?, ?> entries = Values.entries(value);
        if (entries == null) return option instanceof Type.ListOf ? (option.equals(Values.typeOf(value)) ? 3 : 2) : 0;
        if (!(option instanceof Schema schema)) return option instanceof Type.MapOf ? 2 + 2 * entries.size() : 0;
        int known = 0;
        for (Object name : entries.keySet()) if (schema.indexOf(name.toString()) >= 0) known++;
        boolean complete = schema.fields().stream()
                .allMatch(field -> field.nullable() || field.defaultValue() != null || has(value, field.name()));
        return complete ? 3 + 2 * known : 1;
    }

    private static boolean isQuantity(Type type) {
        return type instanceof Type.Decimal
                || (type instanceof Type.Simple && type != Type.Simple.BOOLEAN && type != Type.Simple.UUID);
    }

    private static boolean isTime(Type type) {
        return type == Type.Simple.DATE || type == Type.Simple.TIME || type == Type.Simple.TIMESTAMP;
    }

    private MismatchException mismatch(Object value, Type type) {
        String text = Values.text(value);
        String shown = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
        String found = "is " + (value instanceof String ? '"' + shown + '"' : shown) + ", which is not "
                + Types.describe(type);
        if (!isTime(type))
            return new MismatchException(found + ". Correct the value, or change its type in the schema.");
        TimeFormat format = formats.of(type);
        return new MismatchException(found
                + (format == null
                        ? " in milliseconds or ISO 8601. Correct the value, or set a format for it."
                        : " in the format " + format + ". Correct the value or the format."));
    }
}
