package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.records.sql.SqlTemplate;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows that a step follows in one table, and the SQL for parts of them. */
final class Selection {
    static final String MAXIMUM_COLUMNS = "Maximum-value Columns";
    static final String KEY_SEPARATOR = "@!@";
    private static final String INITIAL = "initial.maxvalue.";
    private static final Pattern QUOTES = Pattern.compile("[\"`\\[\\]]");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Set<Integer> NUMERIC = Set.of(
            Types.TINYINT,
            Types.SMALLINT,
            Types.INTEGER,
            Types.BIGINT,
            Types.DECIMAL,
            Types.NUMERIC,
            Types.REAL,
            Types.FLOAT,
            Types.DOUBLE);
    private static final Set<Integer> UNORDERED = Set.of(
            Types.BIT, Types.BOOLEAN, Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, Types.ARRAY);

    /**
     * @param database The pool that connects to the database.
     * @param dialect The flavour of SQL to write.
     * @param table The table, as it would be written in SQL. One that comes from attributes must be only a name.
     * @param columns The columns to give, separated by commas; all of them if this is not set.
     * @param where A condition that rows must meet, without the word WHERE.
     * @param escapeValues Whether the value of an expression inside quotes, in that condition, is kept from ending them.
     * @param maximumColumns Columns whose values grow, separated by commas. Rows are taken in their order, and each time
     *     only those that are new by the first. Without any, each time takes all rows.
     * @param timeout How long a query may run; 0 for no limit.
     * @param initialValues As initial.maxvalue.COLUMN, the value after which to start.
     */
    @Unsupported(value = "Database Dialect Service", advice = "Choose a \"Database Type\" instead.")
    public record Settings(
            @Property("Database Connection Pooling Service") Database database,

            @Property(value = "Database Type", nifi23 = "db-fetch-db-type") @Default("GENERIC")
            Dialect dialect,

            @Property("Table Name") Expression<String> table,
            @Property("Columns to Return") @Nullable Expression<String> columns,

            @Property(value = "Additional WHERE Clause", nifi23 = "db-fetch-where-clause") @Nullable
            Expression<String> where,

            @Property(value = "Escape Quoted Values", since = Property.Since.MILLRACE) @Default("true")
            boolean escapeValues,

            @Property(MAXIMUM_COLUMNS) @Nullable Expression<String> maximumColumns,
            @Property("Max Wait Time") @Default("0 seconds") Expression<Duration> timeout,
            @Dynamic SequencedMap<String, Expression<String>> initialValues) {
        public Settings {
            for (String name : initialValues.keySet()) {
                if (!name.startsWith(INITIAL)) {
                    throw new SettingException(
                            name, "there is no such property. To start after a value, name it " + INITIAL + "COLUMN.");
                }
            }
        }
    }

    final Session session;
    final String table;

    /** As SQL; {@code *} for all. */
    final String columns;

    final List<String> maximumColumns;
    final Dialect dialect;

    private final Settings settings;
    private final FlowFile file;
    private final String source;
    private final @Nullable String where;
    private final Map<String, Integer> types = new HashMap<>();

    /** @param query the query that stands in for the table, if one does */
    Selection(Settings settings, @Nullable String query, FlowFile file, Session session) throws SQLException {
        this.settings = settings;
        this.file = file;
        this.session = session;
        this.dialect = settings.dialect().orElse(session.dialect());
        this.table = Names.checked(settings.table().evaluate(file), settings.table());
        this.source = query == null ? table : "(" + query.replaceFirst(";\\s*+$", "") + "\n) " + alias(table);
        this.maximumColumns = Names.list(settings.maximumColumns(), file);
        Expression<String> listed = settings.columns();
        String text =
                listed == null ? "" : listed.constant().orElseGet(() -> String.join(", ", Names.list(listed, file)));
        this.columns = text.isBlank() ? "*" : text.strip();
        SqlTemplate condition = Statements.template(settings.where(), settings.escapeValues());
        String filter = condition == null ? "" : condition.evaluate(file, session.lexicon());
        this.where = filter.isBlank() ? null : "(" + filter + ")";
        session.limitTime(settings.timeout().evaluate(file));
    }

    /** The conditions and the user's own, joined. */
    String condition(List<String> conditions) {
        var all = new ArrayList<>(conditions);
        if (where != null) all.add(where);
        return all.isEmpty() ? "1=1" : String.join(" AND ", all);
    }

    /** Whether the column is among those to return, under its own name. */
    boolean returns(String column) {
        return columns.equals("*")
                || Names.split(columns).stream().map(Names::last).anyMatch(column::equalsIgnoreCase);
    }

    /** The query from {@code FROM} on. */
    String from(List<String> conditions) {
        return "FROM " + source + " WHERE " + condition(conditions);
    }

    /** The one row of a query for aggregates, as {@link #text}. */
    List<@Nullable String> aggregate(List<String> expressions, List<String> conditions) throws SQLException {
        try (Statement statement = session.statement();
                ResultSet row =
                        statement.executeQuery("SELECT " + String.join(", ", expressions) + " " + from(conditions))) {
            var values = new ArrayList<@Nullable String>();
            boolean found = row.next();
            for (int i = 1; i <= expressions.size(); i++) values.add(found ? text(row, i) : null);
            return values;
        }
    }

    /** A value with all its digits, as the database will read it back. */
    static @Nullable String text(ResultSet row, int column) throws SQLException {
        return switch (row.getObject(column)) {
            case null -> null;
            case Float number -> Double.toString(number);
            case BigDecimal number -> number.toPlainString();
            case Number number -> number.toString();
            case String text -> text;
            default -> row.getString(column);
        };
    }

    /** A condition such as {@code id > 7}, for a value that {@link #text} or the user gave. */
    String compare(String column, String operator, String value) throws SQLException {
        int type = type(column);
        if (UNORDERED.contains(type)) {
            throw new BadDataException("The values of the column %s have no order to follow. Choose another for \"%s\"."
                    .formatted(column, MAXIMUM_COLUMNS));
        }
        String literal = NUMERIC.contains(type) && NUMBER.matcher(value).matches()
                ? value
                : session.lexicon().literal(value);
        if (dialect.typesTimeLiterals() && (type == Types.DATE || type == Types.TIME || type == Types.TIMESTAMP)) {
            literal = (type == Types.TIME ? "time " : value.contains(":") ? "timestamp " : "date ") + literal;
        }
        return column + " " + operator + " " + literal;
    }

    /** Where the state keeps a column's value. As in NiFi, but apart for each database that a pool stands for. */
    String key(String column) {
        String database = settings.database() instanceof DBCPConnectionPoolLookup
                ? session.database().address() + KEY_SEPARATOR
                : "";
        return database + plain(table) + KEY_SEPARATOR + plain(column);
    }

    /** The value that a column has reached, or is to start after; null if there is none. */
    @Nullable
    String reached(String column, Map<String, String> state) {
        String stored = state.get(key(column));
        if (stored != null) return stored;
        for (var initial : settings.initialValues().entrySet()) {
            if (plain(initial.getKey()).equals(INITIAL + plain(column)))
                return TableMapping.optional(initial.getValue(), file);
        }
        return null;
    }

    /** While the first maximum-value column has no value, the initial values of the others say where to start. */
    List<String> startingConditions() throws SQLException {
        var conditions = new ArrayList<String>();
        for (String column : maximumColumns) {
            String value = reached(column, Map.of());
            if (value != null) conditions.add(compare(column, ">=", value));
        }
        return conditions;
    }

    static String plain(String name) {
        return QUOTES.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private int type(String column) throws SQLException {
        Integer known = types.get(column);
        if (known != null) return known;
        try (Statement statement = session.statement();
                ResultSet none = statement.executeQuery("SELECT " + column + " FROM " + source + " WHERE 1=0")) {
            int type = none.getMetaData().getColumnType(1);
            types.put(column, type);
            return type;
        }
    }

    private static String alias(String table) {
        return Names.parts(table).size() == 1 ? table : Names.last(table).replaceAll("\\W", "_");
    }
}
