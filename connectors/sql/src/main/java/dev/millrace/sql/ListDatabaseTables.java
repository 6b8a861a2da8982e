package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends a FlowFile for each table of a database that it has not listed before, or one with a record for each. */
@Component(nifi = "org.apache.nifi.processors.standard.ListDatabaseTables", routes = "success: The tables.")
public final class ListDatabaseTables implements Source<Boolean> {
    /** The table's name. */
    @Writes
    static final String NAME = "db.table.name";

    /** Its catalog, if it has one. */
    @Writes
    static final String CATALOG = "db.table.catalog";

    /** Its schema, if it has one. */
    @Writes
    static final String SCHEMA = "db.table.schema";

    /** Its catalog, schema and name, joined by dots. */
    @Writes
    static final String FULL_NAME = "db.table.fullname";

    /** Its type, such as TABLE or VIEW. */
    @Writes
    static final String TYPE = "db.table.type";

    /** Its comment, if it has one. */
    @Writes
    static final String REMARKS = "db.table.remarks";

    /** Its number of rows, if Include Count is true. */
    @Writes
    static final String COUNT = "db.table.count";

    private static final AttributeNames WRITTEN =
            AttributeNames.of(NAME, CATALOG, SCHEMA, FULL_NAME, TYPE, REMARKS, COUNT);
    private static final Schema LISTING = new Schema(List.of(
            Field.required("tableName", Type.Simple.STRING),
            Field.optional("catalog", Type.Simple.STRING),
            Field.optional("schemaName", Type.Simple.STRING),
            Field.required("fullName", Type.Simple.STRING),
            Field.required("tableType", Type.Simple.STRING),
            Field.optional("remarks", Type.Simple.STRING),
            Field.optional("rowCount", Type.Simple.LONG)));

    /**
     * @param database The pool that connects to the database.
     * @param catalog The catalog to list, if not all.
     * @param schemas The schemas to list, where % stands for any text and _ for any character.
     * @param names The tables to list, as such a pattern.
     * @param types The types to list, such as TABLE and VIEW, separated by commas.
     * @param counts Whether to count each table's rows, which may be slow.
     * @param writer If set, writes one record for each table, all in one FlowFile.
     * @param refresh After how long a table is listed again; 0 for never.
     */
    public record Settings(
            @Property(value = "Database Connection Pooling Service", nifi23 = "list-db-tables-db-connection")
            Database database,

            @Property(value = "Catalog", nifi23 = "list-db-tables-catalog") @Nullable
            String catalog,

            @Property(value = "Schema Pattern", nifi23 = "list-db-tables-schema-pattern") @Nullable
            String schemas,

            @Property(value = "Table Name Pattern", nifi23 = "list-db-tables-name-pattern") @Nullable
            String names,

            @Property(value = "Table Types", nifi23 = "list-db-tables-types") @Default("TABLE")
            String types,

            @Property(value = "Include Count", nifi23 = "list-db-include-count") @Default("false")
            boolean counts,

            @Property(value = "Record Writer", nifi23 = "record-writer") @Nullable
            RecordWriter writer,

            @Property(value = "Refresh Interval", nifi23 = "list-db-refresh-interval") @Default("0 sec")
            Duration refresh) {}

    private record Found(
            Table.Address address, String type, @Nullable String remarks) {}

    private final Settings settings;
    private final Firings firings = new Firings();
    private @Nullable Context context;

    public ListDatabaseTables(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void start(Context context) {
        this.context = context;
        firings.start(context);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public boolean keepsState() {
        return true;
    }

    @Override
    public @Nullable Boolean poll(Output out) throws IOException {
        if (firings.isSpent()) return null;
        FlowFile blank = out.create(Bytes.EMPTY);
        ConnectionPool database = settings.database().choose(blank);
        List<@Nullable Object[]> listed;
        try (Session session = Session.open(database)) {
            try {
                listed = list(session, out.state());
            } catch (SQLException e) {
                throw new BadDataException("The tables cannot be listed. " + session.explain(e));
            }
        }
        firings.fired();
        if (listed.isEmpty()) {
            firings.foundNothing(out);
            return null;
        }
        List<FlowFile> files = settings.writer() == null
                ? listed.stream()
                        .map(values -> out.create(Bytes.EMPTY).with(WRITTEN, values))
                        .toList()
                : List.of(records(settings.writer(), listed, blank, out));
        for (FlowFile file : files) {
            out.received(file, database.address());
            out.send(Route.SUCCESS, file);
        }
        return true;
    }

    @Override
    public void rewind(List<Boolean> polls, Throwable cause) {
        firings.rewind();
    }

    /** For each table that is due, the values of {@link #WRITTEN}, which are also those of {@link #LISTING}. */
    private List<@Nullable Object[]> list(Session session, Map<String, String> listedAt) throws SQLException {
        long now = requireNonNull(context).clock().millis();
        var listed = new ArrayList<@Nullable Object[]>();
        for (Found table : find(session)) {
            Table.Address at = table.address();
            String last = listedAt.get(at.toString());
            if (last != null
                    && (settings.refresh().isZero()
                            || now - Long.parseLong(last) < settings.refresh().toMillis())) continue;
            Long count = settings.counts() ? count(session, at) : null;
            listed.add(new @Nullable Object[] {
                at.table(), at.catalog(), at.schema(), at.toString(), table.type(), table.remarks(), count
            });
            listedAt.put(at.toString(), Long.toString(now));
        }
        return listed;
    }

    private List<Found> find(Session session) throws SQLException {
        var found = new ArrayList<Found>();
        String[] types = Names.split(settings.types()).toArray(String[]::new);
        try (ResultSet rows = session.connection()
                .getMetaData()
                .getTables(settings.catalog(), settings.schemas(), settings.names(), types)) {
            while (rows.next()) {
                var address = new Table.Address(rows.getString(1), rows.getString(2), rows.getString(3));
                found.add(new Found(address, rows.getString(4), rows.getString(5)));
            }
        }
        return found;
    }

    /** Null if the table cannot be read, which is no reason not to list it. */
    private @Nullable Long count(Session session, Table.Address table) throws SQLException {
        Names.Style style = Names.Style.of(session.connection().getMetaData());
        try (Statement statement = session.statement();
                ResultSet row = statement.executeQuery("SELECT COUNT(*) FROM " + style.spell(table.parts(), true))) {
            return row.next() ? row.getLong(1) : null;
        } catch (SQLException e) {
            requireNonNull(context)
                    .report(Severity.WARN, "The rows of " + table + " cannot be counted. " + session.explain(e));
            return null;
        }
    }

    private static FlowFile records(RecordWriter writer, List<@Nullable Object[]> listed, FlowFile blank, Output out)
            throws IOException {
        RecordSink sink = writer.open(blank, writer.schema(blank, LISTING), out);
        for (@Nullable Object[] values : listed) sink.write(DataRecord.of(LISTING, values));
        return sink.finish(blank);
    }
}
