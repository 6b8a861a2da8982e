package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which table records go to, and how their fields find its columns.
 *
 * @param naming gives equal text for names that match
 */
record TableMapping(
        Expression<String> table,
        @Nullable Expression<String> catalog,
        @Nullable Expression<String> schema,
        UnaryOperator<String> naming,
        ExtraFields extraFields,
        MissingColumns missingColumns,
        boolean quoteColumns,
        boolean quoteTable) {
    Table.Address address(FlowFile file) {
        String name = table.evaluate(file).strip();
        if (name.isEmpty()) throw new BadDataException(table.text() + " gives no table name. Check the attributes.");
        return new Table.Address(optional(catalog, file), optional(schema, file), name);
    }

    /** Null if the setting is not set, or gives nothing. */
    static @Nullable String optional(@Nullable Expression<String> setting, FlowFile file) {
        String text = setting == null ? "" : setting.evaluate(file).strip();
        return text.isEmpty() ? null : text;
    }

    /** Makes names equal that differ only in letter case and in what the pattern finds. */
    static UnaryOperator<String> ignoring(Pattern ignored) {
        return name -> ignored.matcher(name).replaceAll("").strip().toUpperCase(Locale.ROOT);
    }

    /** The column of exactly this name or else the one that it translates to; null if there is none. */
    @Nullable
    Column column(Table of, String name) {
        for (Column column : of.columns()) if (column.name().equals(name)) return column;
        String wanted = naming.apply(name);
        List<Column> alike = of.columns().stream()
                .filter(column -> naming.apply(column.name()).equals(wanted))
                .toList();
        if (alike.size() > 1) {
            throw new BadDataException("\"%s\" could be the column %s or %s of %s. Give it the column's exact name."
                    .formatted(name, alike.get(0).name(), alike.get(1).name(), of));
        }
        return alike.isEmpty() ? null : alike.getFirst();
    }
}
