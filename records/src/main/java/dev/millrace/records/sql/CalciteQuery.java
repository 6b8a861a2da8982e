package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** A query that Calcite has compiled for one schema. Any thread may run it. */
final class CalciteQuery {
    /**
     * One column of the result.
     *
     * @param index its place in the plan's rows
     * @param original where it is taken from instead, if it is only selected
     */
    record Column(String name, int index, Type type, Originals.@Nullable Place original) {}

    interface Code {
        Enumerable<?> bind(List<QueryInput> inputs, Instant now, HeapLimit.Account account);
    }

    private interface RowConsumer {
        void accept(@Nullable Object[] row) throws IOException;
    }

    private final List<Column> columns;
    private final int rowWidth;
    private final Code code;
    private final Schema schema;

    /** The column that carries the record, if the result is just that record; otherwise -1. */
    private final int wholeRecord;

    CalciteQuery(List<Schema> tables, List<Column> columns, int rowWidth, Code code) {
        Schema input = tables.getFirst();
        this.columns = columns;
        this.rowWidth = rowWidth;
        this.code = code;
        List<Field> fields =
                columns.stream().map(column -> field(column, tables)).toList();
        Columns.repeatedName(fields).ifPresent(name -> {
            throw new BadDataException("two of its columns are named \"%s\". Rename one with AS.".formatted(name));
        });
        this.schema = input.withFields(fields);
        Originals.Place first = columns.getFirst().original();
        int carrier = first == null ? -1 : first.carrier();
        boolean whole = schema.equals(input)
                && IntStream.range(0, columns.size())
                        .allMatch(i -> new Originals.Place(0, carrier, i, false)
                                .equals(columns.get(i).original()));
        this.wholeRecord = whole ? carrier : -1;
    }

    RecordSink run(List<QueryInput> inputs, RecordQueries.Sinks sinks, Clock clock, HeapLimit heap) throws IOException {
        Instant now = clock.instant();
        Schema result = observedSchema(inputs, now, heap);
        RecordSink sink = sinks.open(result);
        forEachRow(inputs, now, heap, row -> {
            if (wholeRecord >= 0) sink.write((DataRecord) requireNonNull(row[wholeRecord]));
            else
                sink.write(DataRecord.of(
                        result,
                        columns.stream().map(column -> value(column, row)).toArray()));
        });
        return sink;
    }

    /** A writer needs the types first, so a query with a column of no fixed type, such as RPATH's, runs twice. */
    private Schema observedSchema(List<QueryInput> inputs, Instant now, HeapLimit heap) throws IOException {
        List<Column> open = columns.stream()
                .filter(column -> column.original() == null && isOpen(column.type()))
                .toList();
        if (open.isEmpty()) return schema;
        var seen = new HashMap<String, Type>();
        forEachRow(inputs, now, heap, row -> {
            for (Column column : open) {
                Object value = value(column, row);
                if (value != null) seen.merge(column.name(), Values.typeOf(value), Types::merge);
            }
        });
        Schema observed = schema;
        for (Column column : open) {
            observed =
                    observed.with(Field.optional(column.name(), seen.getOrDefault(column.name(), Type.Simple.STRING)));
        }
        return observed;
    }

    private void forEachRow(List<QueryInput> inputs, Instant now, HeapLimit heap, RowConsumer consumer)
            throws IOException {
        // On failure the scans stay open, to say where they were, until the input is closed.
        try (HeapLimit.Account account = heap.new Account()) {
            Enumerator<?> rows = code.bind(inputs, now, account).enumerator();
            while (rows.moveNext()) {
                Object row = rows.current();
                consumer.accept(rowWidth == 1 ? new Object[] {row} : (Object[]) requireNonNull(row));
            }
            rows.close();
        } catch (RuntimeException | AssertionError | LinkageError e) {
            throw CalciteErrors.failed(e, inputs.size() == 1 ? inputs.getFirst().position() : OptionalLong.empty());
        }
    }

    private static @Nullable Object value(Column column, @Nullable Object[] row) {
        Originals.Place place = column.original();
        if (place == null) return SqlValues.fromSql(CalciteTypes.unwrapBytes(row[column.index()]), column.type());
        return row[place.carrier()] instanceof DataRecord record ? record.get(place.field()) : null;
    }

    private static Field field(Column column, List<Schema> tables) {
        Originals.Place place = column.original();
        return place == null
                ? Field.optional(column.name(), column.type())
                : Columns.selected(
                        tables.get(place.table()).fields().get(place.field()), column.name(), place.mayBeAbsent());
    }

    private static boolean isOpen(Type type) {
        return switch (type) {
            case Type.ListOf list -> isOpen(list.element());
            case Type.MapOf map -> isOpen(map.value());
            case Schema row -> row.fields().stream().anyMatch(field -> isOpen(field.type()));
            default -> type.equals(SqlValues.ANY);
        };
    }
}
