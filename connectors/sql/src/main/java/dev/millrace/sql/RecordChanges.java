package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Values;
import dev.millrace.records.sql.SqlTemplate;
import dev.millrace.sql.Change.Verb;
import java.io.IOException;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the records of one batch of FlowFiles into statements, for {@link PutDatabaseRecord}. */
final class RecordChanges {
    private static final String SQL = "SQL";
    private static final BitSet NO_NULLS = new BitSet();
    private static final int MOST_PLANS = 1000;

    /** A larger FlowFile gains nothing from sharing a transaction, and would be costly to write again. */
    private static final long LARGEST_SHARING = 1 << 20;

    private record PlanKey(
            ConnectionPool database,
            Table.Address address,
            Verb verb,
            Schema schema,
            List<String> keys,
            BitSet nulls) {}

    private final PutDatabaseRecord.Settings settings;
    private final TableMapping mapping;
    private final Tables tables;
    private final Context context;
    private final Map<PlanKey, Change> plans = new HashMap<>();

    RecordChanges(PutDatabaseRecord.Settings settings, TableMapping mapping, Tables tables, Context context) {
        this.settings = settings;
        this.mapping = mapping;
        this.tables = tables;
        this.context = context;
    }

    /** A job whose result is the number of records of each verb. */
    Transactions.Job<Map<Verb, Long>> job(FlowFile file) {
        return new Transactions.Job<>() {
            @Override
            public FlowFile file() {
                return file;
            }

            @Override
            public boolean canBeUndone() {
                boolean runsOwnSql = settings.before() != null || settings.after() != null || runsFields(file);
                return !runsOwnSql && file.content().estimatedSize() <= LARGEST_SHARING;
            }

            @Override
            public Map<Verb, Long> write(Batcher batcher) throws SQLException, IOException {
                return writeFile(file, batcher);
            }
        };
    }

    private boolean runsFields(FlowFile file) {
        return settings.type() == PutDatabaseRecord.StatementType.FROM_ATTRIBUTE
                && SQL.equalsIgnoreCase(file.attribute(Verb.ATTRIBUTE));
    }

    private Map<Verb, Long> writeFile(FlowFile file, Batcher batcher) throws SQLException, IOException {
        batcher.session().limitTime(settings.timeout());
        batcher.limit(settings.batchSize().evaluate(file));
        run(settings.before(), file, batcher);
        Map<Verb, Long> counts = Map.of();
        try (RecordStream records = settings.reader().read(file)) {
            if (runsFields(file)) runFields(records, file, batcher);
            else counts = new FileWriter(file, batcher).write(records);
        }
        run(settings.after(), file, batcher);
        return counts;
    }

    private void run(@Nullable Expression<String> script, FlowFile file, Batcher batcher) throws SQLException {
        if (script == null) return;
        batcher.flush();
        Session session = batcher.session();
        session.execute(new SqlTemplate(script, settings.escapeValues()).statements(file, session.lexicon()));
    }

    private void runFields(RecordStream records, FlowFile file, Batcher batcher) throws SQLException, IOException {
        String field = TableMapping.optional(settings.sqlField(), file);
        if (field == null) throw new BadDataException("The statement type is SQL. Set \"Field Containing SQL\".");
        long number = 1;
        for (DataRecord record = records.next(); record != null; record = records.next(), number++) {
            String sql = Values.text(record.get(field));
            if (sql.isBlank())
                throw new BadDataException("record " + number + " has no SQL in the field \"" + field + "\".");
            for (String statement :
                    settings.multipleStatements() ? batcher.session().lexicon().statements(sql) : List.of(sql)) {
                batcher.add(statement);
            }
        }
    }

    /** Writes the records of one FlowFile. */
    private final class FileWriter {
        private final FlowFile file;
        private final Batcher batcher;
        private final Table.Address address;
        private final Table table;
        private final BinaryFormat binary;
        private final Map<Verb, Long> counts = new EnumMap<>(Verb.class);
        private @Nullable PlanKey lastKey;
        private @Nullable Change last;
        private long number;

        FileWriter(FlowFile file, Batcher batcher) throws SQLException {
            this.file = file;
            this.batcher = batcher;
            this.address = mapping.address(file);
            this.table = tables.get(batcher.session(), address);
            this.binary = settings.binary().evaluate(file);
        }

        Map<Verb, Long> write(RecordStream records) throws SQLException, IOException {
            Verb fixed = switch (settings.type()) {
                case FROM_PATH -> null;
                case FROM_ATTRIBUTE -> Verb.of(file);
                default -> Verb.valueOf(settings.type().name());
            };
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                number++;
                Verb verb = fixed != null ? fixed : verbOf(record);
                if (settings.dataPath() == null) add(verb, record);
                else for (DataRecord inner : select(settings.dataPath(), record)) add(verb, inner);
            }
            return counts;
        }

        private Verb verbOf(DataRecord record) {
            RecordPath path = requireNonNull(settings.typePath());
            List<String> names =
                    path.values(record).stream().map(Values::text).distinct().toList();
            String name = String.join(", ", names);
            return switch (name) {
                case "c", "C", "r", "R" -> Verb.INSERT;
                case "u", "U" -> Verb.UPDATE;
                case "d", "D" -> Verb.DELETE;
                default -> Verb.named(name, "In record " + number + ", " + path.text());
            };
        }

        private List<DataRecord> select(RecordPath path, DataRecord record) {
            List<@Nullable Object> values = path.values(record);
            if (values.isEmpty() || !values.stream().allMatch(DataRecord.class::isInstance)) {
                throw new BadDataException("In record %d, %s does not select records. Correct the \"Data Record Path\"."
                        .formatted(number, path.text()));
            }
            return values.stream().map(DataRecord.class::cast).toList();
        }

        private void add(Verb verb, DataRecord record) throws SQLException {
            Change change = plan(verb, record);
            var values = new Object[change.columns().size()];
            for (int i = 0; i < values.length; i++) {
                int field = change.fields().get(i);
                try {
                    values[i] = change.columns().get(i).parameter(record.get(field), binary);
                } catch (MismatchException e) {
                    throw e.inField(record.schema().fields().get(field).name()).at("record " + number);
                }
            }
            batcher.add(change.sql(), values, verb == Verb.INSERT);
            counts.merge(verb, 1L, Long::sum);
        }

        private Change plan(Verb verb, DataRecord record) {
            Schema schema = record.schema();
            BitSet nulls = verb == Verb.DELETE ? nulls(record) : NO_NULLS;
            if (last != null
                    && lastKey != null
                    && lastKey.verb() == verb
                    && lastKey.nulls().equals(nulls)
                    && lastKey.schema().equals(schema)) {
                return last;
            }
            List<String> keys = Names.split(
                    TableMapping.optional(verb == Verb.DELETE ? settings.deleteKeys() : settings.updateKeys(), file));
            if (plans.size() == MOST_PLANS) plans.clear();
            Session session = batcher.session();
            lastKey = new PlanKey(session.database(), address, verb, schema, keys, nulls);
            last = plans.computeIfAbsent(
                    lastKey,
                    key -> Change.of(
                            new Change.Shape(
                                    verb,
                                    schema.fields().stream().map(Field::name).toList(),
                                    keys,
                                    nulls),
                            table,
                            mapping,
                            settings.dialect().orElse(session.dialect()),
                            warning -> context.report(Severity.WARN, warning)));
            return last;
        }

        private static BitSet nulls(DataRecord record) {
            var nulls = new BitSet();
            for (int i = 0; i < record.schema().fields().size(); i++) nulls.set(i, record.get(i) == null);
            return nulls;
        }
    }
}
