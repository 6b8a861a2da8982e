package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes many jobs in few transactions, each job whole or not at all. A transaction that fails is rolled back and
 * halved until the culprit stands alone, so the result is that of one transaction for each job.
 *
 * @param <T> what a job has to tell once it is written
 */
final class Transactions<T> {
    static final Route RETRY = new Route("retry");
    static final String AUTO_COMMIT = "Database Session AutoCommit";
    private static final String ROLLBACK = "Rollback On Failure";
    private static final int MOST_REMEMBERED = 100_000;

    /**
     * @param autoCommit Whether each statement takes effect by itself, with no transaction.
     * @param rollback Whether a FlowFile that fails stays at the head of its queue, to be tried again, in place of going
     *     to failure or retry. Those behind it wait.
     */
    public record Settings(
            @Property(value = AUTO_COMMIT, nifi23 = "database-session-autocommit") @Default("false")
            boolean autoCommit,

            @Property(value = ROLLBACK, nifi23 = "rollback-on-failure") @Default("false")
            boolean rollback) {
        public Settings {
            if (autoCommit && rollback) {
                throw new SettingException(
                        ROLLBACK, "nothing can be rolled back while \"" + AUTO_COMMIT + "\" is true. Turn one off.");
            }
        }
    }

    interface Job<T> {
        /** The FlowFile that stands for the job, and whose attributes choose the database. */
        FlowFile file();

        /** Whether a rollback undoes it, so that it can share a transaction and be written again. */
        boolean canBeUndone() throws IOException;

        T write(Batcher batcher) throws SQLException, IOException;
    }

    sealed interface Outcome<T> {}

    record Written<T>(T result, String address) implements Outcome<T> {}

    /** @param cause null if it was not the database that refused */
    record Failed<T>(Route route, String reason, @Nullable SQLException cause) implements Outcome<T> {
        void send(FlowFile file, Output out) {
            if (route.equals(RETRY)) out.failPenalized(route, file, reason);
            else out.fail(route, file, reason);
        }
    }

    private final Database database;
    private final Settings settings;
    private final int jobsEach;

    /** What was committed in a call that then threw. Its FlowFiles come again, and must not be written twice. */
    private final Map<FlowFileId, Outcome<T>> unreported = new ConcurrentHashMap<>();

    /** @param jobsEach the most jobs that share a transaction */
    Transactions(Database database, Settings settings, int jobsEach) {
        this.database = database;
        this.settings = settings;
        this.jobsEach = jobsEach;
    }

    /** Writes the jobs in order, and gives the outcome of each. */
    List<Outcome<T>> write(List<? extends Job<T>> jobs, Output out) throws IOException {
        var call = new Call(jobs.size() == 1, out);
        try {
            var together = new ArrayList<Job<T>>();
            ConnectionPool current = null;
            for (Job<T> job : jobs) {
                ConnectionPool target = call.target(job);
                if (target == null) continue;
                if (!target.equals(current)) call.writeAll(current, together);
                current = target;
                together.add(job);
            }
            call.writeAll(current, together);
        } catch (IOException | RuntimeException e) {
            if (unreported.size() > MOST_REMEMBERED) unreported.clear();
            call.outcomes.forEach((id, outcome) -> {
                if (outcome instanceof Written) unreported.put(id, outcome);
            });
            throw e;
        }
        return jobs.stream()
                .map(job -> requireNonNull(call.outcomes.get(job.file().id())))
                .toList();
    }

    private final class Call {
        final Map<FlowFileId, Outcome<T>> outcomes = new HashMap<>();
        private final boolean isLone;
        private final Output out;

        Call(boolean isLone, Output out) {
            this.isLone = isLone;
            this.out = out;
        }

        /** Where the job goes; null if its outcome is known without that. */
        @Nullable
        ConnectionPool target(Job<T> job) {
            Outcome<T> earlier = unreported.remove(job.file().id());
            try {
                if (earlier == null) return database.choose(job.file());
                outcomes.put(job.file().id(), earlier);
            } catch (BadDataException e) {
                fail(List.of(job), new Failed<>(Route.FAILURE, String.valueOf(e.getMessage()), null));
            }
            return null;
        }

        /** Empties the list. */
        void writeAll(@Nullable ConnectionPool target, List<Job<T>> jobs) throws IOException {
            if (target == null) return;
            try (Session session = Session.open(target)) {
                int most = begin(session) ? jobsEach : 1;
                for (int from = 0, to; from < jobs.size(); from = to) {
                    to = from + 1;
                    boolean shares = jobs.get(from).canBeUndone();
                    while (shares
                            && to < jobs.size()
                            && to - from < most
                            && jobs.get(to).canBeUndone()) to++;
                    attempt(session, jobs.subList(from, to));
                }
            }
            jobs.clear();
        }

        private boolean begin(Session session) {
            try {
                return session.useTransactions(!settings.autoCommit());
            } catch (SQLException e) {
                throw new OutageException("No transaction can be started. " + session.explain(e));
            }
        }

        private void attempt(Session session, List<Job<T>> jobs) throws IOException {
            Failed<T> failure = commit(session, jobs);
            if (failure == null) return;
            boolean undone = session.rollBack();
            if (undone && jobs.size() > 1 && !settings.rollback()) {
                attempt(session, jobs.subList(0, jobs.size() / 2));
                attempt(session, jobs.subList(jobs.size() / 2, jobs.size()));
                return;
            }
            String fate = undone
                    ? " The transaction was rolled back."
                    : " What was written until then could not be rolled back: check the table before you send it again.";
            fail(jobs, new Failed<>(failure.route(), failure.reason() + fate, failure.cause()));
        }

        /** Null if all went well. */
        private @Nullable Failed<T> commit(Session session, List<Job<T>> jobs) throws IOException {
            var batcher = new Batcher(session);
            var results = new ArrayList<T>(jobs.size());
            try {
                for (Job<T> job : jobs) results.add(job.write(batcher));
                batcher.flush();
                session.commit();
            } catch (BadDataException e) {
                return new Failed<>(Route.FAILURE, String.valueOf(e.getMessage()), null);
            } catch (SQLException e) {
                SQLException cause = SqlFailures.cause(e);
                return new Failed<>(SqlFailures.mayPass(cause) ? RETRY : Route.FAILURE, session.explain(e), cause);
            }
            String address = session.database().address();
            for (int i = 0; i < jobs.size(); i++) {
                outcomes.put(jobs.get(i).file().id(), new Written<>(results.get(i), address));
            }
            out.count("Batches Executed", batcher.batchesSent());
            return null;
        }

        private void fail(List<Job<T>> jobs, Failed<T> failure) {
            if (settings.rollback()) {
                // The first makes the engine offer FlowFiles one by one; the second keeps the culprit at the head.
                if (!isLone) throw new BadDataException(failure.reason());
                throw new OutageException(jobs.getFirst().file() + " cannot be written, and \"" + ROLLBACK
                        + "\" keeps it in its queue. " + failure.reason());
            }
            for (Job<T> job : jobs) outcomes.put(job.file().id(), failure);
        }
    }
}
