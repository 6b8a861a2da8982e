package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LateValue;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link QueryDatabaseTable} and {@link QueryDatabaseTableRecord} share: all but the format of their results. */
abstract class TableSource implements Source<Boolean> {
    /** The table that the rows are from. */
    @Writes
    static final String TABLE = "tablename";

    /** The number of rows in the FlowFile. */
    @Writes
    static final String ROW_COUNT = "querydbtable.row.count";

    /** Followed by a maximum-value column's name in lower case: its value in the last row of the query. */
    @Writes
    static final String MAXIMUM = "maxvalue.";

    private static final String START = "Initial Load Strategy";
    private static final AttributeNames WRITTEN = AttributeNames.of(TABLE, ROW_COUNT);

    /**
     * @param query A query to take the rows from. Table Name is then only its name.
     * @param start Where to begin when there is no state.
     * @param fetchSize How many rows to fetch from the database at a time; 0 for 1,000.
     * @param autoCommit Whether the queries run outside a transaction. On PostgreSQL they never do, so that they stream.
     * @param rowsEach The most rows in one FlowFile; 0 for no limit. With a limit, the FlowFiles get fragment.identifier,
     *     fragment.index and fragment.count.
     * @param mostFragments How many such FlowFiles to make at a time; 0 for no limit. The next time goes on from there.
     * @param isolation The transaction isolation level, if not the driver's.
     */
    @NoEffect(
            value = {"Output Batch Size", "qdbt-output-batch-size"},
            because = "A large result spills to disk, and goes on once it is whole.")
    public record Settings(
            @Include Selection.Settings selection,

            @Property(value = "Custom Query", nifi23 = "db-fetch-sql-query", environment = true) @Nullable
            String query,

            @Property(value = START, nifi23 = "initial-load-strategy") @Default("BEGINNING")
            Start start,

            @Property(value = "Fetch Size", environment = true, min = 0) @Default("0")
            int fetchSize,

            @Property(value = "Set Auto Commit", environment = true) @Nullable
            Boolean autoCommit,

            @Property(
                    value = "Max Rows Per FlowFile",
                    nifi23 = "qdbt-max-rows",
                    formerly = "Max Rows Per Flow File",
                    environment = true,
                    min = 0)
            @Default("0")
            int rowsEach,

            @Property(value = "Maximum Number of Fragments", nifi23 = "qdbt-max-frags", environment = true, min = 0)
            @Default("0")
            int mostFragments,

            @Property(value = "Transaction Isolation Level", nifi23 = "transaction-isolation-level") @Nullable
            Isolation isolation) {}

    public enum Start {
        /** With all the rows that are there. */
        @Choice("Start at Beginning")
        BEGINNING,
        /** With the first row that comes later. */
        @Choice("Start at Current Maximum Values")
        END
    }

    public enum Isolation {
        /** No transactions. */
        @Choice(value = "0", label = "TRANSACTION_NONE")
        NONE(Connection.TRANSACTION_NONE),
        /** Sees what others have not committed yet. */
        @Choice(value = "1", label = "TRANSACTION_READ_UNCOMMITTED")
        READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
        /** Sees what others have committed. */
        @Choice(value = "2", label = "TRANSACTION_READ_COMMITTED")
        READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
        /** Sees a row the same each time. */
        @Choice(value = "4", label = "TRANSACTION_REPEATABLE_READ")
        REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
        /** As if no others ran at the same time. */
        @Choice(value = "8", label = "TRANSACTION_SERIALIZABLE")
        SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE);

        private final int level;

        Isolation(int level) {
            this.level = level;
        }
    }

    private final Settings settings;
    private final ResultFormat format;
    private final Firings firings = new Firings();
    private @Nullable Context context;
    private @Nullable List<String> primaryKey;

    TableSource(Settings settings, ResultFormat format) {
        if (settings.start() == Start.END && settings.selection().maximumColumns() == null) {
            throw new SettingException(
                    START, "there are no maximum values to start at. Set \"" + Selection.MAXIMUM_COLUMNS + "\".");
        }
        this.settings = settings;
        this.format = format;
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
        return settings.selection().maximumColumns() != null;
    }

    @Override
    public @Nullable Boolean poll(Output out) throws IOException {
        if (firings.isSpent()) return null;
        FlowFile blank = out.create(Bytes.EMPTY);
        try (Session session = Session.open(settings.selection().database().choose(blank))) {
            try {
                if (settings.isolation() != null)
                    session.connection().setTransactionIsolation(settings.isolation().level);
                session.useTransactions(
                        session.dialect() == Dialect.POSTGRESQL || Boolean.FALSE.equals(settings.autoCommit()));
                var selection = new Selection(settings.selection(), settings.query(), blank, session);
                boolean found = fetch(selection, blank, out);
                if (selection.maximumColumns.isEmpty()) firings.fired();
                if (!found) firings.foundNothing(out);
                return found ? true : null;
            } catch (SQLException e) {
                throw new BadDataException(session.explain(e) + " Check the table, its columns and the condition.");
            }
        }
    }

    @Override
    public void rewind(List<Boolean> polls, Throwable cause) {
        firings.rewind();
    }

    private boolean fetch(Selection selection, FlowFile blank, Output out) throws SQLException, IOException {
        NewRows.Readers readers = (result, count) -> format.reader(result, count, blank, Names.last(selection.table));
        try (var rows = new NewRows(selection, primaryKey(selection), readers, settings.fetchSize())) {
            boolean found = false;
            if (settings.start() == Start.END && !selection.maximumColumns.isEmpty() && !rows.hasStarted(out.state())) {
                rows.skipToEnd();
            } else {
                long most = (long) settings.rowsEach() * settings.mostFragments();
                rows.resume(
                        out.state(), most, warning -> requireNonNull(context).report(Severity.ERROR, warning));
                found = send(rows, selection, blank, out);
            }
            rows.save(out.state());
            return found;
        }
    }

    private boolean send(NewRows rows, Selection selection, FlowFile blank, Output out)
            throws SQLException, IOException {
        var pages = new Pages(rows, format, blank, settings.rowsEach());
        if (!pages.hasRows()) return false;
        List<String> columns = selection.maximumColumns;
        var names = AttributeNames.of(columns.stream()
                .map(column -> MAXIMUM + Selection.plain(column))
                .toList());
        List<LateValue> maxima = columns.stream().map(column -> new LateValue()).toList();
        while (pages.hasRows()) {
            Pages.Page page = pages.next(out.create(Bytes.EMPTY), out);
            FlowFile file =
                    page.file().with(WRITTEN, selection.table, page.rows()).with(names, maxima.toArray());
            out.received(file, selection.session.database().address());
            out.send(Route.SUCCESS, file);
        }
        for (int i = 0; i < maxima.size(); i++)
            maxima.get(i).set(Objects.requireNonNullElse(rows.reached().get(i), ""));
        return true;
    }

    private List<String> primaryKey(Selection selection) throws SQLException {
        if (primaryKey != null) return primaryKey;
        if (settings.query() != null || selection.maximumColumns.isEmpty()) return List.of();
        Table table = Table.named(selection.session, selection.table);
        if (table == null) return List.of();
        primaryKey = table.primaryKey().stream()
                .map(column -> format.name(column.name()))
                .toList();
        return primaryKey;
    }
}
