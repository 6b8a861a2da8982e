package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns each JSON object into an INSERT, UPDATE or DELETE for PutSQL, with its values in the attributes sql.args.N.type
 * and sql.args.N.value. The statements of a FlowFile are fragments of one transaction. NiFi 2 no longer has it;
 * PutDatabaseRecord does the work of both steps faster.
 */
@Component(
        formerly = "org.apache.nifi.processors.standard.ConvertJSONToSQL",
        routes = {
            "sql: One statement for each object.",
            "original: FlowFiles that were converted.",
            "failure: FlowFiles that are not JSON, or do not fit the table."
        })
public final class ConvertJSONToSQL implements Processor {
    /** The table. The name starts with the SQL Parameter Attribute Prefix, as do those of the values. */
    @Writes
    static final String TABLE = "sql.table";

    /** The catalog, if it is set. */
    @Writes
    static final String CATALOG = "sql.catalog";

    private static final Route SQL = new Route("sql");
    private static final AttributeNames ORIGINAL = AttributeNames.of(Fragments.IDENTIFIER, Fragments.COUNT);
    private static final int MOST_FORMS = 1000;

    /**
     * @param database The pool that connects to the database, to learn the table's columns.
     * @param type The kind of statement.
     * @param table The table's name, without quotes.
     * @param catalog The catalog, or database, that holds the table.
     * @param schema The schema that holds the table.
     * @param translate Whether a field also matches a column whose name differs in letter case and underscores.
     * @param extraFields What happens to a field that has no column.
     * @param missingColumns What happens when a column that must have a value has no field.
     * @param updateKeys The columns that identify a row to update, separated by commas. By default, the primary key.
     * @param quoteColumns Whether to quote all column names, and not only those of an unusual form.
     * @param quoteTable The same for the table's name.
     * @param prefix What the names of the attributes start with.
     * @param cacheSize How many tables' columns to remember, each for a minute.
     */
    public record Settings(
            @Property("JDBC Connection Pool") Database database,
            @Property("Statement Type") StatementType type,
            @Property("Table Name") Expression<String> table,
            @Property("Catalog Name") @Nullable Expression<String> catalog,
            @Property("Schema Name") @Nullable Expression<String> schema,

            @Property("Translate Field Names") @Default("true")
            boolean translate,

            @Property("Unmatched Field Behavior") @Default("IGNORE")
            ExtraFields extraFields,

            @Property("Unmatched Column Behavior") @Default("FAIL")
            MissingColumns missingColumns,

            @Property("Update Keys") @Nullable Expression<String> updateKeys,

            @Property(value = "Quote Column Identifiers", nifi23 = "jts-quoted-identifiers") @Default("false")
            boolean quoteColumns,

            @Property(value = "Quote Table Identifiers", nifi23 = "jts-quoted-table-identifiers") @Default("false")
            boolean quoteTable,

            @Property(value = "SQL Parameter Attribute Prefix", nifi23 = "jts-sql-param-attr-prefix") @Default("sql")
            Expression<String> prefix,

            @Property(value = "Table Schema Cache Size", nifi23 = "table-schema-cache-size", min = 0) @Default("100")
            int cacheSize) {}

    public enum StatementType {
        /** Adds a row. */
        @Choice("INSERT")
        INSERT,
        /** Changes the rows that have the object's keys. */
        @Choice("UPDATE")
        UPDATE,
        /** Removes the rows that match the object. */
        @Choice("DELETE")
        DELETE,
        /** The attribute statement.type names one of the above. */
        @Choice("Use statement.type Attribute")
        FROM_ATTRIBUTE
    }

    /** What the statements of one shape share. */
    private record Form(Change change, Content sql, AttributeNames names) {}

    private record FormKey(ConnectionPool database, Table.Address address, String prefix, Change.Shape shape) {}

    private final Settings settings;
    private final TableMapping mapping;
    private @Nullable Context context;
    private @Nullable Tables tables;

    public ConvertJSONToSQL(Settings settings) {
        this.settings = settings;
        this.mapping = new TableMapping(
                settings.table(),
                settings.catalog(),
                settings.schema(),
                settings.translate() ? TableMapping.ignoring(Pattern.compile("_")) : UnaryOperator.identity(),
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
        return Set.of(SQL, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var forms = new HashMap<FormKey, Form>();
        for (FlowFile file : batch) {
            try {
                new Conversion(file, forms).run(out);
            } catch (BadDataException e) {
                out.fail(file, String.valueOf(e.getMessage()));
            }
        }
    }

    private final class Conversion {
        private final FlowFile file;
        private final Map<FormKey, Form> forms;
        private final ConnectionPool database;
        private final Table.Address address;
        private final Table table;
        private final Change.Verb verb;
        private final List<String> keys;
        private final String prefix;
        private final FlowFileId identifier = FlowFileId.next();
        private long count;
        private long index;

        Conversion(FlowFile file, Map<FormKey, Form> forms) {
            this.file = file;
            this.forms = forms;
            this.database = settings.database().choose(file);
            this.address = mapping.address(file);
            this.table = requireNonNull(tables).get(database, address);
            this.verb = settings.type() == StatementType.FROM_ATTRIBUTE
                    ? Change.Verb.of(file)
                    : Change.Verb.valueOf(settings.type().name());
            this.keys = verb == Change.Verb.DELETE
                    ? List.of()
                    : Names.split(TableMapping.optional(settings.updateKeys(), file));
            this.prefix = settings.prefix().evaluate(file);
        }

        /** Reads the content twice, so that nothing is sent of a FlowFile that fails and nothing has to be held. */
        void run(Output out) throws IOException {
            FlatJson.read(file.content(), object -> {
                form(object);
                count++;
            });
            FlatJson.read(file.content(), object -> out.send(SQL, statement(object)));
            out.send(Route.ORIGINAL, file.with(ORIGINAL, identifier, count));
        }

        private FlowFile statement(Map<String, @Nullable Object> object) {
            Form form = form(object);
            Change change = form.change();
            @Nullable Object[] fields = object.values().toArray();
            var values = new ArrayList<@Nullable Object>(form.names().size());
            Collections.addAll(values, "text/plain", address.table(), address.catalog(), identifier, count, index++);
            for (int i = 0; i < change.columns().size(); i++) {
                Column column = change.columns().get(i);
                Object value = fields[change.fields().get(i)];
                values.add(column.type());
                values.add(value instanceof Boolean flag && column.takesNumbers() ? (flag ? "1" : "0") : value);
            }
            return file.child(form.sql()).with(form.names(), values.toArray());
        }

        private Form form(Map<String, @Nullable Object> object) {
            var nulls = new BitSet();
            if (verb == Change.Verb.DELETE) {
                int position = 0;
                for (Object value : object.values()) nulls.set(position++, value == null);
            }
            if (forms.size() == MOST_FORMS) forms.clear();
            var shape = new Change.Shape(verb, List.copyOf(object.keySet()), keys, nulls);
            return forms.computeIfAbsent(new FormKey(database, address, prefix, shape), key -> newForm(shape));
        }

        private Form newForm(Change.Shape shape) {
            Change change = Change.of(
                    shape,
                    table,
                    mapping,
                    Dialect.GENERIC,
                    warning -> requireNonNull(context).report(Severity.WARN, warning));
            var names = new ArrayList<>(List.of(
                    FlowFile.MIME_TYPE,
                    prefix + ".table",
                    prefix + ".catalog",
                    Fragments.IDENTIFIER,
                    Fragments.COUNT,
                    Fragments.INDEX));
            for (int i = 1; i <= change.columns().size(); i++) {
                names.add(prefix + ".args." + i + ".type");
                names.add(prefix + ".args." + i + ".value");
            }
            return new Form(change, Content.of(change.sql()), AttributeNames.of(names));
        }
    }
}
