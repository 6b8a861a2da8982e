package dev.millrace.records.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import dev.millrace.expression.path.RecordPaths;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** RPATH and its typed forms: a RecordPath applied to a record, an array of records or a map. Called by generated code. */
public final class PathFunctions {
    /** The method for each SQL name. */
    static final Map<String, String> METHODS = Map.of(
            "RPATH", "any",
            "RPATH_STRING", "text",
            "RPATH_INT", "integer",
            "RPATH_LONG", "longInteger",
            "RPATH_DATE", "epochMillis",
            "RPATH_DOUBLE", "doublePrecision",
            "RPATH_FLOAT", "singlePrecision");

    private static final int MOST_PATHS = 100;

    private final Map<String, RecordPath> compiled = new ConcurrentHashMap<>();

    /** The one selected value, or an array if there are several. */
    public @Nullable Object any(@Nullable Object source, String path) {
        List<@Nullable Object> values =
                select(SqlValues.fromSql(source, SqlValues.ANY), path).toList();
        return values.isEmpty()
                ? null
                : SqlValues.toSql(values.size() == 1 ? values.getFirst() : values, SqlValues.ANY);
    }

    public @Nullable String text(@Nullable Object source, String path) {
        Object value = single(source, path);
        return value == null ? null : Values.text(value);
    }

    public @Nullable Integer integer(@Nullable Object source, String path) {
        return (Integer) Values.convert(whole(single(source, path)), Type.Simple.INT);
    }

    public @Nullable Long longInteger(@Nullable Object source, String path) {
        return (Long) Values.convert(whole(single(source, path)), Type.Simple.LONG);
    }

    public @Nullable Long epochMillis(@Nullable Object source, String path) {
        var time = (Instant) Values.convert(single(source, path), Type.Simple.TIMESTAMP);
        return time == null ? null : time.toEpochMilli();
    }

    public @Nullable Double doublePrecision(@Nullable Object source, String path) {
        return (Double) Values.convert(single(source, path), Type.Simple.DOUBLE);
    }

    public @Nullable Float singlePrecision(@Nullable Object source, String path) {
        return (Float) Values.convert(single(source, path), Type.Simple.FLOAT);
    }

    /** Drops a fraction, as a CAST to a whole number does. */
    private static @Nullable Object whole(@Nullable Object value) {
        boolean fractional = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
        return fractional ? new BigDecimal(Values.text(value)).toBigInteger() : value;
    }

    private @Nullable Object single(@Nullable Object source, String path) {
        List<@Nullable Object> values = select(SqlValues.fromSql(source, SqlValues.ANY), path)
                .filter(Objects::nonNull)
                .toList();
        if (values.size() > 1) {
            throw new BadDataException("the path %s selects %d values where one is needed. Narrow it, or use RPATH."
                    .formatted(path, values.size()));
        }
        return values.isEmpty() ? null : values.getFirst();
    }

    private Stream<@Nullable Object> select(@Nullable Object source, String path) {
        return switch (source) {
            case null -> Stream.empty();
            case DataRecord record -> compile(path).select(record).stream().map(RecordPath.Match::value);
            case List<?> elements -> elements.stream().flatMap(element -> select(element, path));
            case Map<?, ?> map -> {
                var root = new Schema(List.of(Field.optional("root", Values.typeOf(map))));
                yield select(DataRecord.of(root, map), path.replaceFirst("^\\.(?!\\.)", "/root"));
            }
            default ->
                throw new BadDataException(
                        "the path %s is applied to %s. Give RPATH a record, an array of records or a map."
                                .formatted(path, Types.describe(Values.typeOf(source))));
        };
    }

    private RecordPath compile(String path) {
        if (compiled.size() > MOST_PATHS) compiled.clear();
        return compiled.computeIfAbsent(path, RecordPaths::compile);
    }
}
