package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statement that writes one kind of record to a table.
 *
 * @param fields for each parameter, the position of the field that it takes
 * @param columns for each parameter, the column that it stands for
 */
record Change(String sql, List<Integer> fields, List<Column> columns) {
    enum Verb {
        INSERT,
        UPDATE,
        DELETE,
        UPSERT,
        INSERT_IGNORE;

        static final String ATTRIBUTE = "statement.type";

        static Verb of(FlowFile file) {
            return named(file.attribute(ATTRIBUTE), "The attribute " + ATTRIBUTE);
        }

        /** @param source where the name is from, to start a sentence */
        static Verb named(@Nullable String name, String source) {
            for (Verb verb : values()) if (verb.name().equalsIgnoreCase(name)) return verb;
            throw new BadDataException("%s is %s. Make it one of %s."
                    .formatted(source, name == null ? "missing" : '"' + name + '"', List.of(values())));
        }
    }

    /**
     * All that a statement depends on, besides the table.
     *
     * @param keys the columns that identify a row, as the user named them; empty for the default
     * @param nulls for a DELETE, the positions of the fields that are null
     */
    record Shape(Verb verb, List<String> fields, List<String> keys, BitSet nulls) {}

    /** @param warnings takes what the user should know, but is no reason to fail */
    static Change of(Shape shape, Table table, TableMapping mapping, Dialect dialect, Consumer<String> warnings) {
        return new Planner(shape, table, mapping, dialect, warnings).plan();
    }

    private static final class Planner {
        private final Shape shape;
        private final Table table;
        private final TableMapping mapping;
        private final Dialect dialect;
        private final Consumer<String> warnings;

        /** The columns that have a field, each with that field's position. */
        private final Map<Column, Integer> matched = new LinkedHashMap<>();

        Planner(Shape shape, Table table, TableMapping mapping, Dialect dialect, Consumer<String> warnings) {
            this.shape = shape;
            this.table = table;
            this.mapping = mapping;
            this.dialect = dialect;
            this.warnings = warnings;
        }

        Change plan() {
            match();
            Verb verb = shape.verb();
            if (verb != Verb.UPDATE && (verb != Verb.DELETE || shape.keys().isEmpty())) checkRequired();
            String name = table.style().spell(table.name(), mapping.quoteTable() || dialect != Dialect.GENERIC);
            List<Column> all = List.copyOf(matched.keySet());
            return switch (verb) {
                case INSERT ->
                    change(
                            "INSERT INTO %s (%s) VALUES %s"
                                    .formatted(name, String.join(", ", spell(all)), Dialect.parameters(all.size())),
                            all);
                case UPDATE -> update(name, keys());
                case DELETE -> delete(name, shape.keys().isEmpty() ? all : keys());
                case UPSERT -> change(dialect.upsert(name, spell(all), spell(keys()), spell(allBut(keys()))), all);
                case INSERT_IGNORE -> change(dialect.upsert(name, spell(all), spell(keys()), List.of()), all);
            };
        }

        private void match() {
            for (int i = 0; i < shape.fields().size(); i++) {
                String field = shape.fields().get(i);
                Column column = mapping.column(table, field);
                if (column == null && mapping.extraFields() == ExtraFields.FAIL) {
                    throw new BadDataException("The field \"%s\" matches no column of %s. Remove or rename it: %s."
                            .formatted(field, table, columnList()));
                }
                Integer other = column == null ? null : matched.put(column, i);
                if (other != null) {
                    throw new BadDataException("The fields \"%s\" and \"%s\" match the same column of %s. Remove one."
                            .formatted(shape.fields().get(other), field, table));
                }
            }
            if (matched.isEmpty()) {
                throw new BadDataException("None of the fields %s matches a column of %s. Rename them: %s."
                        .formatted(shape.fields(), table, columnList()));
            }
        }

        private void checkRequired() {
            for (Column column : table.columns()) {
                if (!column.required() || matched.containsKey(column)) continue;
                String problem = "The column %s of %s needs a value, and no field matches it. Add the field."
                        .formatted(column.name(), table);
                if (mapping.missingColumns() == MissingColumns.FAIL) throw new BadDataException(problem);
                if (mapping.missingColumns() == MissingColumns.WARN) warnings.accept(problem);
            }
        }

        /** Each must have a field whatever the settings: without it, a statement would change other rows too. */
        private List<Column> keys() {
            List<Column> keys = shape.keys().isEmpty()
                    ? table.primaryKey()
                    : shape.keys().stream().map(this::keyColumn).toList();
            if (keys.isEmpty()) throw new BadDataException(table + " has no primary key. Set \"Update Keys\".");
            for (Column key : keys) {
                if (!matched.containsKey(key)) {
                    throw new BadDataException(
                            "No field matches the key column %s of %s. Add the field.".formatted(key.name(), table));
                }
            }
            return matched.keySet().stream().filter(keys::contains).toList();
        }

        private Column keyColumn(String name) {
            Column column = mapping.column(table, Names.last(name));
            if (column != null) return column;
            throw new BadDataException("The key \"%s\" is no column of %s: %s.".formatted(name, table, columnList()));
        }

        private Change update(String name, List<Column> keys) {
            List<Column> updated = allBut(keys);
            if (updated.isEmpty()) {
                throw new BadDataException(
                        "All the fields that match " + table + " are keys, so there is nothing to update.");
            }
            return change(
                    "UPDATE " + name + " SET " + Dialect.each(spell(updated), "%s = ?", ", ") + " WHERE "
                            + Dialect.each(spell(keys), "%s = ?", " AND "),
                    Stream.concat(updated.stream(), keys.stream()).toList());
        }

        private Change delete(String name, List<Column> keys) {
            Predicate<Column> isNull = column -> shape.nulls().get(requireNonNull(matched.get(column)));
            String where = keys.stream()
                    .map(column -> spell(column) + (isNull.test(column) ? " IS NULL" : " = ?"))
                    .collect(Collectors.joining(" AND "));
            return change(
                    "DELETE FROM " + name + " WHERE " + where,
                    keys.stream().filter(isNull.negate()).toList());
        }

        private Change change(String sql, List<Column> parameters) {
            return new Change(sql, parameters.stream().map(matched::get).toList(), parameters);
        }

        private List<Column> allBut(List<Column> keys) {
            return matched.keySet().stream()
                    .filter(column -> !keys.contains(column))
                    .toList();
        }

        private List<String> spell(List<Column> columns) {
            return columns.stream().map(this::spell).toList();
        }

        /** Where the dialect is known, quotes are sure to work, and they let a column be called "order". */
        private String spell(Column column) {
            return table.style().spell(column.name(), mapping.quoteColumns() || dialect != Dialect.GENERIC);
        }

        private String columnList() {
            return "the columns are "
                    + table.columns().stream().map(Column::name).collect(Collectors.joining(", "));
        }
    }
}
