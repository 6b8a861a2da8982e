package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.sql.SqlTemplate;
import dev.millrace.sql.Transactions.Failed;
import dev.millrace.sql.Transactions.Outcome;
import dev.millrace.sql.Transactions.Written;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a statement that changes a database, such as an INSERT, for each FlowFile. The attributes sql.args.N.type (the
 * number of a JDBC type), sql.args.N.value and sql.args.N.format give the value of its Nth question mark. FlowFiles
 * share batches and transactions, and one that fails does not take the others with it.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.PutSQL",
        routes = {
            "success: FlowFiles whose statement is committed.",
            "retry: FlowFiles that met a deadlock or a time limit, and may work later.",
            "failure: FlowFiles whose statement or parameters are refused."
        })
public final class PutSQL implements Processor {
    /** The key that the database gave the new row, if Obtain Generated Keys is true. */
    @Writes
    static final String GENERATED_KEY = "sql.generated.key";

    /** Why the statement failed. */
    @Writes
    static final String ERROR_MESSAGE = "error.message";

    /** The database's own number for the failure, if it has one. */
    @Writes
    static final String ERROR_CODE = "error.code";

    /** The SQLSTATE of the failure, if it has one. */
    @Writes
    static final String ERROR_STATE = "error.sql.state";

    private static final String FRAGMENTED = "Support Fragmented Transactions";

    /** Starts the state's key for a fragment that was settled while it waited. The number is the format's version. */
    private static final String VERDICT = "verdict.1.";

    /**
     * @param database The pool that connects to the database.
     * @param statement The statement. If this is not set, it is the FlowFile's content, in UTF-8.
     * @param escapeValues Whether the value of an expression inside quotes is kept from ending them.
     * @param fragmented Whether FlowFiles with one fragment.identifier wait for each other, and then succeed or fail as
     *     one transaction, in the order of their fragment.index.
     * @param timeout How long fragments wait for the next of their kind before they fail. Without it they wait for ever.
     * @param batchSize The most statements to send to the database at once.
     * @param obtainKeys Whether to put the new row's key in sql.generated.key. Statements are then sent one by one.
     */
    public record Settings(
            @Property("JDBC Connection Pool") Database database,

            @Property(value = "SQL Statement", nifi23 = "putsql-sql-statement") @Nullable
            Expression<String> statement,

            @Property(value = "Escape Quoted Values", since = Property.Since.MILLRACE) @Default("true")
            boolean escapeValues,

            @Property(FRAGMENTED) @Default("true") boolean fragmented,
            @Property("Transaction Timeout") @Nullable Duration timeout,

            @Property(value = "Batch Size", min = 1) @Default("100")
            int batchSize,

            @Property("Obtain Generated Keys") @Default("false")
            boolean obtainKeys,

            @Include Transactions.Settings transactions) {}

    private final Settings settings;
    private final @Nullable SqlTemplate template;
    private final boolean templateCanBeUndone;
    private final Transactions<List<String>> transactions;
    private final Fragments fragments;
    private Clock clock = Clock.systemUTC();

    public PutSQL(Settings settings) {
        if (settings.fragmented() && settings.transactions().autoCommit()) {
            throw new SettingException(
                    FRAGMENTED,
                    "there are no transactions while \"" + Transactions.AUTO_COMMIT + "\" is true. Turn one off.");
        }
        this.settings = settings;
        this.template = Statements.template(settings.statement(), settings.escapeValues());
        this.templateCanBeUndone = settings.statement() != null
                && Statements.canBeUndone(settings.statement().text());
        // A batch size of 1 is how users ask for statements that cannot share a transaction.
        this.transactions = new Transactions<>(
                settings.database(), settings.transactions(), settings.batchSize() == 1 ? 1 : Integer.MAX_VALUE);
        this.fragments = new Fragments(settings.timeout());
    }

    @Override
    public void start(Context context) {
        clock = context.clock();
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Transactions.RETRY, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public int batchLimit() {
        return 4096;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        Instant now = clock.instant();
        fragments.forgetStale(now);
        var unsettled = new LinkedHashMap<FlowFileId, FlowFile>();
        var jobs = new ArrayList<Job>();
        for (FlowFile file : batch) {
            boolean isFragment = settings.fragmented() && Fragments.isFragment(file);
            if (isFragment && followVerdict(file, out)) continue;
            unsettled.put(file.id(), file);
            if (!isFragment) {
                jobs.add(new Job(List.of(file), null));
            } else {
                Fragments.Group whole = fragments.offer(lasting(file), now);
                if (whole != null) jobs.add(new Job(whole.members(), null));
            }
        }
        for (FlowFile file : unsettled.values()) {
            Fragments.Group broken = Fragments.isFragment(file) ? fragments.giveUp(file, now) : null;
            if (broken != null) jobs.add(new Job(broken.members(), broken.fault()));
        }
        List<Outcome<List<String>>> outcomes = transactions.write(jobs, out);
        for (int i = 0; i < jobs.size(); i++) settle(jobs.get(i).files(), outcomes.get(i), unsettled, out);
        for (FlowFile file : unsettled.values()) out.keep(file, fragments.pause(file, now));
    }

    /** A fragment may be run in a later call, when stored content has moved. */
    private FlowFile lasting(FlowFile file) throws IOException {
        boolean needed = template == null && Statements.fits(file);
        return file.withContent(needed ? Bytes.of(file.content().bytes().toArray()) : Bytes.EMPTY);
    }

    private void settle(
            List<FlowFile> files, Outcome<List<String>> outcome, Map<FlowFileId, FlowFile> present, Output out) {
        for (int i = 0; i < files.size(); i++) {
            FlowFileId id = files.get(i).id();
            FlowFile file = present.remove(id);
            switch (outcome) {
                case Written<List<String>>(List<String> keys, String address) -> {
                    String key = keys.isEmpty() ? "" : keys.get(i);
                    if (file != null) succeed(file, key, address, out);
                    else out.state().put(VERDICT + id, String.join("\n", Route.SUCCESS.name(), address, key));
                }
                case Failed<List<String>> failure -> {
                    if (file != null) fail(file, failure, out);
                    else
                        out.state()
                                .put(
                                        VERDICT + id,
                                        String.join("\n", failure.route().name(), "", failure.reason()));
                }
            }
        }
    }

    /** Routes a fragment whose transaction ended while it waited in the queue; false if it did not. */
    private static boolean followVerdict(FlowFile file, Output out) {
        String verdict = out.state().remove(VERDICT + file.id());
        if (verdict == null) return false;
        String[] parts = verdict.split("\n", 3);
        var route = new Route(parts[0]);
        if (route.equals(Route.SUCCESS)) succeed(file, parts[2], parts[1], out);
        else fail(file, new Failed<>(route, parts[2], null), out);
        return true;
    }

    private static void succeed(FlowFile file, String key, String address, Output out) {
        out.delivered(file, address);
        out.send(Route.SUCCESS, key.isEmpty() ? file : file.with(GENERATED_KEY, key));
    }

    private static void fail(FlowFile file, Failed<?> failure, Output out) {
        SQLException cause = failure.cause();
        String code = cause != null && cause.getErrorCode() > 0 ? String.valueOf(cause.getErrorCode()) : null;
        failure.send(
                file.with(ERROR_MESSAGE, failure.reason())
                        .with(ERROR_CODE, code)
                        .with(ERROR_STATE, cause == null ? null : cause.getSQLState()),
                out);
    }

    /** One FlowFile, or the fragments of one transaction. Its result is their generated keys, if those are wanted. */
    private final class Job implements Transactions.Job<List<String>> {
        private final List<FlowFile> files;
        private final @Nullable String fault;

        Job(List<FlowFile> files, @Nullable String fault) {
            this.files = files;
            this.fault = fault;
        }

        List<FlowFile> files() {
            return files;
        }

        @Override
        public FlowFile file() {
            return files.getFirst();
        }

        @Override
        public boolean canBeUndone() throws IOException {
            if (settings.statement() != null) return templateCanBeUndone;
            try {
                for (FlowFile file : files) if (!Statements.canBeUndone(Statements.read(file))) return false;
                return true;
            } catch (BadDataException failsWhenWritten) {
                return false;
            }
        }

        @Override
        public List<String> write(Batcher batcher) throws SQLException, IOException {
            if (fault != null) {
                throw new BadDataException(fault + " Correct the fragments, or turn off \"" + FRAGMENTED + "\".");
            }
            batcher.limit(settings.batchSize());
            var keys = new ArrayList<String>(0);
            for (FlowFile file : files) {
                String sql = Statements.of(template, file, batcher.session());
                Object[] values = Arguments.read(file::attribute);
                if (settings.obtainKeys()) keys.add(insert(batcher.session(), sql, values));
                else batcher.add(sql, values, false);
            }
            return keys;
        }
    }

    /** Runs a statement by itself, and gives the key that it generated; empty for none. */
    private static String insert(Session session, String sql, Object[] values) throws SQLException {
        try (PreparedStatement statement =
                session.connection().prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
            Parameters.bindAll(session, statement, values);
            statement.executeUpdate();
            try (ResultSet keys = statement.getGeneratedKeys()) {
                return keys != null && keys.next() ? Objects.requireNonNullElse(keys.getString(1), "") : "";
            }
        }
    }
}
