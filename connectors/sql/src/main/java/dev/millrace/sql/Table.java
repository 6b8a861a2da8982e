package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a database says of one table.
 *
 * @param name as the database stores it, with as many parts as were asked for
 * @param primaryKey empty if it has none
 */
record Table(List<String> name, List<Column> columns, List<Column> primaryKey, Names.Style style) {
    /** Where to look for a table. */
    record Address(@Nullable String catalog, @Nullable String schema, String table) {
        List<String> parts() {
            return Stream.of(catalog, schema, table)
                    .filter(part -> part != null && !part.isEmpty())
                    .toList();
        }

        @Override
        public String toString() {
            return String.join(".", parts());
        }
    }

    /** The table that a name in SQL stands for; null if there is none, or the text is more than a name. */
    static @Nullable Table named(Session session, String sql) throws SQLException {
        List<String> parts = Names.parts(sql).reversed();
        if (parts.isEmpty()) return null;
        String schema = parts.size() > 1 ? parts.get(1) : null;
        return find(session, new Address(parts.size() > 2 ? parts.get(2) : null, schema, parts.getFirst()));
    }

    /** Looks for the name as it is written, and then as the database would read it without quotes. */
    static @Nullable Table find(Session session, Address wanted) throws SQLException {
        Names.Style style = Names.Style.of(session.connection().getMetaData());
        Table exact = read(session, wanted, style);
        if (exact != null) return exact;
        UnaryOperator<String> fold = style.folding();
        var folded = new Address(
                wanted.catalog() == null ? null : fold.apply(wanted.catalog()),
                wanted.schema() == null ? null : fold.apply(wanted.schema()),
                fold.apply(wanted.table()));
        return folded.equals(wanted) ? null : read(session, folded, style);
    }

    @Override
    public String toString() {
        return String.join(".", name);
    }

    private static @Nullable Table read(Session session, Address wanted, Names.Style style) throws SQLException {
        Connection connection = session.connection();
        String catalog = wanted.catalog();
        String schema = wanted.schema();
        if (session.dialect() == Dialect.MYSQL) {
            // MySQL has one level above tables, which its drivers call a catalog and its manual a schema.
            catalog = catalog != null ? catalog : schema != null ? schema : connection.getCatalog();
            schema = null;
        }
        Map<Address, List<Column>> found = columns(session, new Address(catalog, schema, wanted.table()));
        if (found.isEmpty()) return null;
        Address chosen =
                found.size() == 1 ? found.keySet().iterator().next() : choose(found.keySet(), wanted, connection);
        List<Column> columns = requireNonNull(found.get(chosen));
        var key = new TreeMap<Integer, Column>();
        try (ResultSet rows =
                connection.getMetaData().getPrimaryKeys(chosen.catalog(), chosen.schema(), chosen.table())) {
            while (rows.next()) {
                String name = rows.getString("COLUMN_NAME");
                for (Column column : columns) if (column.name().equals(name)) key.put(rows.getInt("KEY_SEQ"), column);
            }
        }
        var name = new ArrayList<>(wanted.parts());
        name.set(name.size() - 1, chosen.table());
        if (session.dialect() == Dialect.MYSQL && name.size() == 3) name.remove(1);
        return new Table(List.copyOf(name), columns, List.copyOf(key.values()), style);
    }

    /** Drivers take the names as patterns, in which {@code _} is any character, so this checks what they give. */
    private static Map<Address, List<Column>> columns(Session session, Address wanted) throws SQLException {
        var found = new LinkedHashMap<Address, List<Column>>();
        DatabaseMetaData database = session.connection().getMetaData();
        try (ResultSet rows = database.getColumns(wanted.catalog(), wanted.schema(), wanted.table(), "%")) {
            while (rows.next()) {
                var at = new Address(rows.getString(1), rows.getString(2), rows.getString(3));
                boolean inSchema = wanted.schema() == null
                        || at.schema() == null
                        || at.schema().equalsIgnoreCase(wanted.schema());
                if (inSchema && at.table().equalsIgnoreCase(wanted.table())) {
                    found.computeIfAbsent(at, table -> new ArrayList<>()).add(Column.read(rows, session.dialect()));
                }
            }
        }
        return found;
    }

    private static Address choose(Set<Address> found, Address wanted, Connection connection) throws SQLException {
        String schema = wanted.schema() != null ? wanted.schema() : connection.getSchema();
        return found.stream()
                .filter(at -> at.table().equals(wanted.table()))
                .filter(at -> at.schema() == null || at.schema().equals(schema))
                .findFirst()
                .orElseThrow(() -> new BadDataException(
                        "There are several tables called " + wanted + ": " + found + ". Name the schema too."));
    }
}
