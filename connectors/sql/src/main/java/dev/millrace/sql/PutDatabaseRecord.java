package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.sql.Transactions.Failed;
import dev.millrace.sql.Transactions.Outcome;
import dev.millrace.sql.Transactions.Written;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, updates or deletes a row of a table for each record. A FlowFile's records are written in one transaction:
 * all of them, or none.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.PutDatabaseRecord",
        routes = {
            "success: FlowFiles whose records are committed.",
            "retry: FlowFiles that met a deadlock or a time limit, and may work later.",
            "failure: FlowFiles that cannot be read, or that the table refuses."
        })
public final class PutDatabaseRecord implements Processor {
    /** Why the records were not written. */
    @Writes
    static final String ERROR = "putdatabaserecord.error";

    static final String TYPE = "Statement Type";
    static final String TRANSLATE = "Translate Field Names";
    static final String TRANSLATION = "Column Name Translation Strategy";

    /**
     * @param reader Reads the records.
     * @param dialect The flavour of SQL to write.
     * @param type What to do with each record.
     * @param typePath Selects what to do from each record: INSERT, UPDATE, DELETE, UPSERT or INSERT_IGNORE, or
     *     Debezium's c, r, u or d.
     * @param dataPath Selects the records to write, inside each record that is read.
     * @param before Statements to run before a FlowFile's records, in its transaction, separated by semicolons.
     * @param after Statements to run after them.
     * @param escapeValues Whether the value of an expression inside quotes, in those statements, is kept from ending them.
     * @param database The pool that connects to the database.
     * @param catalog The catalog, or database, that holds the table.
     * @param schema The schema that holds the table.
     * @param table The table's name, without quotes.
     * @param binary How a text field gives the bytes of a binary column.
     * @param translate Whether a field also matches a column whose name differs in letter case, or as the strategy allows.
     * @param translation What else is ignored when names are compared.
     * @param ignored What is ignored when names are compared.
     * @param extraFields What happens to a field that has no column.
     * @param missingColumns What happens when a column that must have a value has no field.
     * @param updateKeys The columns that identify a row to update, separated by commas. By default, the primary key.
     * @param deleteKeys The columns that identify rows to delete. By default, all that have a field.
     * @param sqlField The field that holds a statement to run, when the attribute statement.type is SQL.
     * @param multipleStatements Whether that field may hold several, separated by semicolons.
     * @param quoteColumns Whether to quote column names for a database of an unknown type. For others they always are.
     * @param quoteTable The same for the table's name.
     * @param timeout How long a statement may run; 0 for no limit.
     * @param cacheSize How many tables' columns to remember, each for a minute.
     * @param batchSize The most records to send to the database at once; 0 for as many as make about 1 MB.
     */
    @Unsupported(value = "Database Dialect Service", advice = "Choose a \"Database Type\" instead.")
    public record Settings(
            @Property(value = "Record Reader", nifi23 = "put-db-record-record-reader")
            RecordReader reader,

            @Property(value = "Database Type", nifi23 = "db-type") @Default("GENERIC")
            Dialect dialect,

            @Property(value = TYPE, nifi23 = "put-db-record-statement-type")
            StatementType type,

            @Property("Statement Type Record Path") @When(property = TYPE, is = "FROM_PATH", required = true) @Nullable
            RecordPath typePath,

            @Property("Data Record Path") @Nullable RecordPath dataPath,

            @Property(value = "Pre-Processing SQL", since = Property.Since.LATER_NIFI) @Nullable
            Expression<String> before,

            @Property(value = "Post-Processing SQL", since = Property.Since.LATER_NIFI) @Nullable
            Expression<String> after,

            @Property(value = "Escape Quoted Values", since = Property.Since.MILLRACE) @Default("true")
            boolean escapeValues,

            @Property(value = "Database Connection Pooling Service", nifi23 = "put-db-record-dcbp-service")
            Database database,

            @Property(value = "Database Name", nifi23 = "put-db-record-catalog-name", formerly = "Catalog Name")
            @Nullable
            Expression<String> catalog,

            @Property(value = "Schema Name", nifi23 = "put-db-record-schema-name") @Nullable
            Expression<String> schema,

            @Property(value = "Table Name", nifi23 = "put-db-record-table-name")
            Expression<String> table,

            @Property(value = "Binary String Format", nifi23 = "put-db-record-binary-format") @Default("TEXT")
            Expression<BinaryFormat> binary,

            @Property(value = TRANSLATE, nifi23 = "put-db-record-translate-field-names") @Default("true")
            boolean translate,

            @Property(TRANSLATION) @Default("UNDERSCORES") @When(property = TRANSLATE, is = "true")
            Translation translation,

            @Property("Column Name Translation Pattern")
            @When(property = TRANSLATION, is = "PATTERN", required = true)
            @Nullable
            Pattern ignored,

            @Property(value = "Unmatched Field Behavior", nifi23 = "put-db-record-unmatched-field-behavior")
            @Default("IGNORE")
            ExtraFields extraFields,

            @Property(value = "Unmatched Column Behavior", nifi23 = "put-db-record-unmatched-column-behavior")
            @Default("FAIL")
            MissingColumns missingColumns,

            @Property(value = "Update Keys", nifi23 = "put-db-record-update-keys") @Nullable
            Expression<String> updateKeys,

            @Property("Delete Keys") @Nullable Expression<String> deleteKeys,

            @Property(value = "Field Containing SQL", nifi23 = "put-db-record-field-containing-sql") @Nullable
            Expression<String> sqlField,

            @Property(value = "Allow Multiple SQL Statements", nifi23 = "put-db-record-allow-multiple-statements")
            @Default("false")
            boolean multipleStatements,

            @Property(
                    value = "Quote Column Identifiers",
                    nifi23 = "put-db-record-quoted-identifiers",
                    formerly = "Quoted Identifiers")
            @Default("false")
            boolean quoteColumns,

            @Property(value = "Quote Table Identifiers", nifi23 = "put-db-record-quoted-table-identifiers")
            @Default("false")
            boolean quoteTable,

            @Property(value = "Max Wait Time", nifi23 = "put-db-record-query-timeout", environment = true)
            @Default("0 seconds")
            Duration timeout,

            @Property(value = "Table Schema Cache Size", nifi23 = "table-schema-cache-size", min = 0) @Default("100")
            int cacheSize,

            @Property(value = "Maximum Batch Size", nifi23 = "put-db-record-max-batch-size", min = 0) @Default("1000")
            Expression<Integer> batchSize,

            @Include Transactions.Settings transactions) {}

    public enum StatementType {
        /** Adds a row. */
        @Choice("INSERT")
        INSERT,
        /** Changes the rows that have the record's keys. */
        @Choice("UPDATE")
        UPDATE,
        /** Changes the row that has the record's keys, or adds it. */
        @Choice("UPSERT")
        UPSERT,
        /** Adds a row, unless there is one with the record's keys. */
        @Choice("INSERT_IGNORE")
        INSERT_IGNORE,
        /** Removes the rows that match the record. */
        @Choice("DELETE")
        DELETE,
        /** The attribute statement.type names one of the above, or SQL to run the statement in a field. */
        @Choice("Use statement.type Attribute")
        FROM_ATTRIBUTE,
        /** Each record says, at the Statement Type Record Path. */
        @Choice("Use Record Path")
        FROM_PATH
    }

    public enum Translation {
        /** Underscores. */
        @Choice(value = "REMOVE_UNDERSCORE", label = "Remove Underscore")
        UNDERSCORES,
        /** Spaces. */
        @Choice(value = "REMOVE_SPACE", label = "Remove Space")
        SPACES,
        /** Underscores and spaces. */
        @Choice(value = "REMOVE_UNDERSCORE_AND_SPACE", label = "Remove Underscores and Spaces")
        BOTH,
        /** All but letters and digits. */
        @Choice(value = "REMOVE_ALL_SPECIAL_CHAR", label = "Remove All Special Characters")
        SPECIAL,
        /** What the Column Name Translation Pattern finds. */
        @Choice(value = "PATTERN", label = "Regular Expression")
        PATTERN
    }

    private final Settings settings;
    private final TableMapping mapping;
    private final Transactions<Map<Change.Verb, Long>> transactions;
    private @Nullable Context context;
    private @Nullable Tables tables;

    public PutDatabaseRecord(Settings settings) {
        this.settings = settings;
        this.transactions = new Transactions<>(settings.database(), settings.transactions(), Integer.MAX_VALUE);
        this.mapping = new TableMapping(
                settings.table(),
                settings.catalog(),
                settings.schema(),
                settings.translate() ? TableMapping.ignoring(ignored(settings)) : UnaryOperator.identity(),
                settings.extraFields(),
                settings.missingColumns(),
                settings.quoteColumns(),
                settings.quoteTable());
    }

    @Override
    public void start(Context context) {
        this.context = context;
        this.tables = new Tables(settings.cacheSize(), context.clock());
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
        var writer = new RecordChanges(settings, mapping, requireNonNull(tables), requireNonNull(context));
        boolean allWritten = false;
        try {
            List<Outcome<Map<Change.Verb, Long>>> outcomes =
                    transactions.write(batch.stream().map(writer::job).toList(), out);
            for (int i = 0; i < batch.size(); i++) route(batch.get(i), outcomes.get(i), out);
            allWritten = outcomes.stream().allMatch(Written.class::isInstance);
        } finally {
            // The table may have changed, or be about to be mended.
            if (!allWritten) tables.forget();
        }
    }

    private static void route(FlowFile file, Outcome<Map<Change.Verb, Long>> outcome, Output out) {
        switch (outcome) {
            case Written<Map<Change.Verb, Long>>(var counts, String address) -> {
                counts.forEach((verb, count) -> out.count(verb + " updates performed", count));
                out.delivered(file, address);
                out.send(Route.SUCCESS, file);
            }
            case Failed<Map<Change.Verb, Long>> failure -> failure.send(file.with(ERROR, failure.reason()), out);
        }
    }

    private static Pattern ignored(Settings settings) {
        return switch (settings.translation()) {
            case UNDERSCORES -> Pattern.compile("_");
            case SPACES -> Pattern.compile(" ");
            case BOTH -> Pattern.compile("[_ ]");
            case SPECIAL -> Pattern.compile("[^\\p{L}\\p{N}]");
            case PATTERN -> requireNonNull(settings.ignored());
        };
    }
}
