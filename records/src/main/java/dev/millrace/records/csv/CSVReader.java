package dev.millrace.records.csv;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.records.FoundRecords;
import dev.millrace.records.InferredType;
import dev.millrace.records.SchemaAccess;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads each row of a CSV file as a record. The schema is given, inferred from all the rows, or made of the header's
 * names. An empty or missing cell is null, and empty rows are passed over.
 */
@Component(nifi = "org.apache.nifi.csv.CSVReader", bundle = "nifi-record-serialization-services-nar")
public final class CSVReader implements RecordReader {
    /**
     * @param strategy Where the schema of the records comes from.
     * @param parser Which of NiFi's parsers the flow was made for.
     * @param format The kind of CSV.
     * @param hasHeader Whether the first row names the columns. It always does if the schema is inferred or made from it.
     * @param ignoresHeader Whether the columns are the schema's fields in order, whatever the header calls them.
     * @param nullText A cell with this text is null.
     * @param charset The encoding of the text.
     * @param allowsDuplicates Whether columns may have the same name. The second {@code a} is then read as {@code a_2}.
     * @param unquotes Whether a value that is still in double quotes, once read, loses those too.
     */
    @NoEffect(value = "Record Separator", because = "A row ends at LF, CR LF or CR, as it does in NiFi.")
    public record Settings(
            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("INFER")
            Strategy strategy,

            @Include SchemaAccess.Settings access,

            @Property(value = "CSV Parser", nifi23 = "csv-reader-csv-parser") @Default("COMMONS")
            Parser parser,

            @Include TimeFormats formats,
            @Property(CsvFormat.PROPERTY) @Default("CUSTOM") CsvFormat format,
            @Include CustomFormat custom,

            @Property(value = "Treat First Line as Header", nifi23 = "Skip Header Line") @Default("false")
            boolean hasHeader,

            @Property(value = "Ignore CSV Header Column Names", nifi23 = "ignore-csv-header") @Default("false")
            boolean ignoresHeader,

            @Property("Null String") @When(property = CsvFormat.PROPERTY, is = "CUSTOM") @Nullable
            Mark nullText,

            @Property(value = "Character Set", nifi23 = "csvutils-character-set") @Default("UTF-8")
            Charset charset,

            @Property(value = "Allow Duplicate Header Names", nifi23 = "csvutils-allow-duplicate-header-names")
            @Default("true")
            @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
            boolean allowsDuplicates,

            @Property(value = "Trim Double Quote", nifi23 = "Trim double quote")
            @Default("true")
            @When(property = CsvFormat.PROPERTY, is = "RFC_4180")
            boolean unquotes) {}

    public enum Strategy {
        /** Reads the file twice: first to find the type that keeps every value of each column as it is. */
        @Choice(value = "infer-schema", label = "Infer Schema")
        INFER,
        /** Every column of the header is a string. */
        @Choice(value = "csv-header-derived", label = "Use String Fields From Header")
        HEADER,
        /** The registry's schema of the name in Schema Name. */
        @Choice(value = "schema-name", label = "Use 'Schema Name' Property")
        SCHEMA_NAME,
        /** The schema in Schema Text. */
        @Choice(value = "schema-text-property", label = "Use 'Schema Text' Property")
        SCHEMA_TEXT,
        /** The registry's schema that the Schema Reference Reader finds named in the data or its attributes. */
        @Choice(value = "schema-reference-reader", label = "Schema Reference Reader")
        REFERENCE,
        /** The registry's schema whose id is in the Confluent header before the data. */
        @Choice(value = "confluent-encoded", label = "Confluent Content-Encoded Schema Reference")
        CONFLUENT
    }

    public enum Parser {
        /** Every property applies. */
        @Choice(value = "commons-csv", label = "Apache Commons CSV")
        COMMONS,
        /** The same as Apache Commons CSV. */
        @Choice(value = "jackson-csv", label = "Jackson CSV")
        JACKSON,
        /** In the custom format, the escape character is plain text. */
        @Choice(value = "fast-csv", label = "FastCSV")
        FAST
    }

    private final Settings settings;
    private final SchemaAccess schemas;
    private final @Nullable Dialect constantDialect;
    private final boolean unquotes;

    public CSVReader(Settings settings) {
        this.settings = settings;
        schemas = new SchemaAccess(settings.strategy(), settings.access());
        constantDialect = settings.custom().constant(settings.format());
        unquotes = settings.format() == CsvFormat.RFC_4180 && settings.unquotes();
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        SchemaAccess.Found found = schemas.find(file, file.content());
        Dialect dialect = dialect(file);
        Schema schema = settings.strategy() == Strategy.INFER ? infer(found.data(), dialect) : found.schema();
        return records(open(found.data(), dialect), schema);
    }

    @Override
    public RecordStream readAsFound(FlowFile file, boolean converts) throws IOException {
        SchemaAccess.Found found = schemas.find(file, file.content());
        Schema declared = found.schema();
        if (declared == null) return read(file);
        List<Field> cells = declared.fields().stream()
                .map(field -> Field.optional(field.name(), Type.Simple.STRING))
                .toList();
        Schema inOrder =
                settings.hasHeader() && !settings.ignoresHeader() ? null : new Schema(cells, Schema.Origin.INFERRED);
        return FoundRecords.of(records(open(found.data(), dialect(file)), inOrder), declared, settings.formats(), true);
    }

    private RecordStream records(Table table, @Nullable Schema schema) throws IOException {
        try {
            return afterHeader(table, schema);
        } catch (IOException | RuntimeException e) {
            table.close();
            throw e;
        }
    }

    private RecordStream afterHeader(Table table, @Nullable Schema given) throws IOException {
        if (given == null) {
            var fields = new ArrayList<Field>();
            for (String name : header(table)) fields.add(Field.optional(name, Type.Simple.STRING));
            var schema = new Schema(fields, Schema.Origin.INFERRED);
            return records(table, schema, Columns.inOrder(schema));
        }
        if (settings.strategy() == Strategy.INFER) {
            header(table);
        } else if (settings.hasHeader() && !settings.ignoresHeader()) {
            return records(table, given, Columns.byName(given, table.readHeader(settings.allowsDuplicates())));
        } else {
            table.takeInOrder(given.fields().size(), settings.hasHeader());
        }
        return records(table, given, Columns.inOrder(given));
    }

    private RecordStream records(Table table, Schema schema, int[] columns) {
        return new CsvRecords(table, schema, columns, settings.formats(), unquotes);
    }

    private Schema infer(Content content, Dialect dialect) throws IOException {
        try (Table table = open(content, dialect)) {
            var record = new InferredType();
            var columns = new ArrayList<InferredType>();
            for (String name : header(table)) columns.add(record.field(name));
            for (Row row = table.next(); row != null; row = table.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    String cell = row.value(i);
                    if (cell != null)
                        columns.get(i).addCell(unquotes ? CsvRecords.unquoted(cell) : cell, settings.formats());
                }
            }
            return record.schema();
        }
    }

    private List<String> header(Table table) throws IOException {
        return table.readFieldNames(settings.allowsDuplicates());
    }

    private Table open(Content content, Dialect dialect) throws IOException {
        return Table.open(LineBuffer.of(content, settings.charset()), dialect);
    }

    private Dialect dialect(FlowFile file) {
        Dialect dialect =
                constantDialect != null ? constantDialect : settings.custom().evaluate(file);
        if (settings.format() != CsvFormat.CUSTOM) return dialect;
        if (settings.parser() == Parser.FAST) dialect = dialect.withEscape("");
        return settings.nullText() == null
                ? dialect
                : dialect.withNullText(settings.nullText().text());
    }
}
