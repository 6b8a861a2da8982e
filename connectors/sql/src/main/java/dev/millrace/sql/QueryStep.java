package dev.millrace.sql;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.sql.SqlTemplate;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What {@link ExecuteSQL} and {@link ExecuteSQLRecord} share: all but the format of their results. */
abstract class QueryStep implements Processor, Source<Boolean> {
    /** The number of rows in the FlowFile. */
    @Writes
    static final String ROW_COUNT = "executesql.row.count";

    /** The milliseconds that running the query and fetching this FlowFile's rows took together. */
    @Writes
    static final String DURATION = "executesql.query.duration";

    /** The milliseconds until the database answered. */
    @Writes
    static final String EXECUTION_TIME = "executesql.query.executiontime";

    /** The milliseconds that fetching this FlowFile's rows took. */
    @Writes
    static final String FETCH_TIME = "executesql.query.fetchtime";

    /** Which of the statement's results the rows are from, counting from 0. */
    @Writes
    static final String RESULT_INDEX = "executesql.resultset.index";

    /** The uuid of the FlowFile that started the query. */
    @Writes
    static final String INPUT = "input.flowfile.uuid";

    /** Why the query failed. */
    @Writes
    static final String ERROR = "executesql.error.message";

    private static final AttributeNames RESULT =
            AttributeNames.of(ROW_COUNT, DURATION, EXECUTION_TIME, FETCH_TIME, RESULT_INDEX, INPUT);
    private static final String RECORD_NAME = "NiFi_ExecuteSQL_Record";

    /** So many FlowFiles are held back until their query has ended well. More would not fit in memory. */
    private static final int MOST_HELD = 10_000;

    /**
     * @param database The pool that connects to the database.
     * @param before Statements to run first on the same connection, separated by semicolons.
     * @param query The statement. If this is not set, it is the FlowFile's content, in UTF-8.
     * @param after Statements to run once the result has been read.
     * @param escapeValues Whether the value of an expression inside quotes is kept from ending them.
     * @param timeout How long each statement may run; 0 for no limit.
     * @param rowsEach The most rows in one FlowFile; 0 for no limit. With a limit, the FlowFiles get fragment.identifier,
     *     fragment.index and fragment.count.
     * @param fetchSize How many rows to fetch from the database at a time; 0 for 1,000.
     * @param autoCommit Whether each statement takes effect by itself. If not, those of a FlowFile are one transaction.
     * @param noResult What becomes of the content when the statement gives no result.
     * @param arguments Values for the statement's question marks, as sql.args.N.type, sql.args.N.value and
     *     sql.args.N.format. Attributes of those names take their place.
     */
    @NoEffect(
            value = {"Output Batch Size", "esql-output-batch-size"},
            because = "A large result spills to disk, and goes on once it is whole.")
    public record Settings(
            @Property("Database Connection Pooling Service") Database database,

            @Property(value = "SQL Pre-Query", nifi23 = "sql-pre-query") @Nullable
            Expression<String> before,

            @Property(value = "SQL Query", formerly = "SQL select query") @Nullable
            Expression<String> query,

            @Property(value = "SQL Post-Query", nifi23 = "sql-post-query") @Nullable
            Expression<String> after,

            @Property(value = "Escape Quoted Values", since = Property.Since.MILLRACE) @Default("true")
            boolean escapeValues,

            @Property("Max Wait Time") @Default("0 seconds") Expression<Duration> timeout,

            @Property(
                    value = "Max Rows Per FlowFile",
                    nifi23 = "esql-max-rows",
                    formerly = "Max Rows Per Flow File",
                    min = 0)
            @Default("0")
            Expression<Integer> rowsEach,

            @Property(value = "Fetch Size", nifi23 = "esql-fetch-size", min = 0) @Default("0")
            Expression<Integer> fetchSize,

            @Property(value = "Set Auto Commit", nifi23 = "esql-auto-commit") @Default("true")
            boolean autoCommit,

            @Property("Content Output Strategy") @Default("EMPTY")
            NoResult noResult,

            @Dynamic SequencedMap<String, Expression<String>> arguments) {}

    /** What becomes of the content when a statement, such as an UPDATE, gives no result. */
    public enum NoResult {
        /** It is replaced by a result with no rows. */
        @Choice(value = "EMPTY", label = "Empty")
        EMPTY,
        /** It stays as it is. */
        @Choice(value = "ORIGINAL", label = "Original")
        ORIGINAL
    }

    private final Settings settings;
    private final ResultFormat format;
    private final @Nullable SqlTemplate before;
    private final @Nullable SqlTemplate query;
    private final @Nullable SqlTemplate after;
    private final Firings firings = new Firings();

    QueryStep(Settings settings, ResultFormat format) {
        this.settings = settings;
        this.format = format;
        this.before = Statements.template(settings.before(), settings.escapeValues());
        this.query = Statements.template(settings.query(), settings.escapeValues());
        this.after = Statements.template(settings.after(), settings.escapeValues());
    }

    @Override
    public void start(Context context) {
        firings.start(context);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public int batchLimit() {
        return 512;
    }

    @Override
    public @Nullable Boolean poll(Output out) throws IOException {
        if (firings.isSpent()) return null;
        FlowFile blank = out.create(Bytes.EMPTY);
        try (Session session = Session.open(settings.database().choose(blank))) {
            new Execution(session, blank, false, out).run();
        }
        firings.fired();
        return true;
    }

    @Override
    public void rewind(List<Boolean> polls, Throwable cause) {
        firings.rewind();
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        boolean hasChanged = false;
        Session session = null;
        try {
            for (int i = 0; i < batch.size(); i++) {
                FlowFile file = batch.get(i);
                Execution execution = null;
                try {
                    session = Session.reuse(session, settings.database().choose(file));
                    execution = new Execution(session, file, true, out);
                    hasChanged |= execution.run();
                } catch (BadDataException e) {
                    // Only throwing takes back what was sent.
                    if (execution != null && execution.hasSent) throw e;
                    out.failPenalized(Route.FAILURE, file.with(ERROR, e.getMessage()), String.valueOf(e.getMessage()));
                } catch (OutageException e) {
                    if (!hasChanged || (execution != null && execution.hasSent)) throw e;
                    // Throwing would run the batch's earlier statements again.
                    for (FlowFile waiting : batch.subList(i, batch.size())) out.keep(waiting, Duration.ZERO);
                    out.backOff();
                    return;
                }
            }
        } finally {
            if (session != null) session.close();
        }
    }

    /** The statements of one FlowFile, or of one firing. */
    private final class Execution {
        private final Session session;
        private final FlowFile file;
        private final boolean isInput;
        private final Output out;
        private final List<FlowFile> held = new ArrayList<>();
        private boolean hasSent;
        private int results;

        Execution(Session session, FlowFile file, boolean isInput, Output out) {
            this.session = session;
            this.file = file;
            this.isInput = isInput;
            this.out = out;
        }

        /** Returns whether it may have changed the database. */
        boolean run() throws IOException {
            boolean committed = false;
            try {
                String sql = Statements.of(query, file, session);
                boolean isQuery = Statements.isQuery(sql);
                session.limitTime(settings.timeout().evaluate(file));
                runScript(before);
                // PostgreSQL's driver streams only inside a transaction.
                session.useTransactions(!settings.autoCommit() || (isQuery && session.dialect() == Dialect.POSTGRESQL));
                execute(sql);
                runScript(after);
                FlowFile unanswered = results == 0 ? unanswered() : null;
                session.commit();
                committed = true;
                sendHeld();
                if (unanswered != null) out.send(Route.SUCCESS, unanswered);
                else if (isInput) out.drop(file);
                return !isQuery || before != null || after != null;
            } catch (SQLException e) {
                throw new BadDataException(session.explain(e) + " Check the SQL and its values.");
            } finally {
                if (!committed) session.abandon();
            }
        }

        private void runScript(@Nullable SqlTemplate script) throws SQLException {
            if (script == null) return;
            session.useTransactions(!settings.autoCommit());
            session.execute(script.statements(file, session.lexicon()));
        }

        private void execute(String sql) throws SQLException, IOException {
            PreparedStatement statement = session.prepare(sql);
            session.stream(statement, settings.fetchSize().evaluate(file));
            Parameters.bindAll(session, statement, Arguments.read(this::argument));
            long started = System.nanoTime();
            boolean hasResult = statement.execute();
            long executionTime = millisSince(started);
            while (hasResult || statement.getUpdateCount() != -1) {
                if (hasResult) {
                    try (ResultSet result = statement.getResultSet()) {
                        read(result, executionTime);
                    }
                }
                if (session.dialect() == Dialect.SQLITE
                        || !session.connection().getMetaData().supportsMultipleResultSets()) return;
                hasResult = statement.getMoreResults();
            }
        }

        private @Nullable String argument(String name) {
            String value = file.attribute(name);
            Expression<String> property = value == null ? settings.arguments().get(name) : null;
            return property == null ? value : property.evaluate(file);
        }

        private void read(ResultSet result, long executionTime) throws SQLException, IOException {
            long started = System.nanoTime();
            RowReader reader = format.reader(result, result.getMetaData().getColumnCount(), file, RECORD_NAME);
            var pages = new Pages(
                    Rows.of(result, reader), format, file, settings.rowsEach().evaluate(file));
            do {
                Pages.Page page = pages.next(isInput ? file.child(Bytes.EMPTY) : out.create(Bytes.EMPTY), out);
                long fetchTime = millisSince(started);
                started = System.nanoTime();
                held.add(page.file()
                        .with(
                                RESULT,
                                page.rows(),
                                executionTime + fetchTime,
                                executionTime,
                                fetchTime,
                                results,
                                isInput ? file.id() : null));
                if (held.size() > MOST_HELD) sendHeld();
            } while (pages.hasRows());
            results++;
        }

        private FlowFile unanswered() throws IOException {
            if (isInput && settings.noResult() == NoResult.ORIGINAL) return file;
            return format.empty(file, RECORD_NAME, out).with(ROW_COUNT, "0");
        }

        private void sendHeld() {
            for (FlowFile result : held) {
                out.received(result, session.database().address());
                out.send(Route.SUCCESS, result);
                hasSent = true;
            }
            held.clear();
        }

        private static long millisSince(long nanos) {
            return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
        }
    }
}
