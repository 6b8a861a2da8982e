package dev.millrace.records.csv;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.records.FormatSink;
import dev.millrace.records.RecordFormat;
import dev.millrace.records.SchemaMarks;
import dev.millrace.records.TextOutput;
import dev.millrace.records.WriterSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes each record as a row of CSV, below a header of the schema's field names. Lists, maps and records are JSON. */
@Component(nifi = "org.apache.nifi.csv.CSVRecordSetWriter", bundle = "nifi-record-serialization-services-nar")
public final class CSVRecordSetWriter implements RecordWriter {
    private static final String QUOTING = "Quote Mode";
    static final String CHARSET = "Character Set";

    /**
     * @param strategy How a reader of the output learns its schema.
     * @param format The kind of CSV.
     * @param hasHeader Whether the first row names the columns.
     * @param nullText What is written for null, in place of an empty cell.
     * @param quoting Which values are put in quotes.
     * @param lineBreak What ends each row.
     * @param trailingSeparator Whether the last value of a row is followed by a separator too.
     * @param charset The encoding of the text.
     */
    @NoEffect(
            value = {"CSV Writer", "csv-writer"},
            because = "There is one writer, and every property applies to it.")
    public record Settings(
            @Property(SchemaMarks.STRATEGY) @Default("NONE") SchemaMarks.Strategy strategy,
            @Include SchemaMarks.Settings marks,
            @Include WriterSchema schema,
            @Include TimeFormats formats,
            @Property(CsvFormat.PROPERTY) @Default("CUSTOM") CsvFormat format,
            @Include CustomFormat custom,

            @Property("Include Header Line") @Default("true")
            boolean hasHeader,

            @Property("Null String") @When(property = CsvFormat.PROPERTY, is = "CUSTOM") @Nullable
            Mark nullText,

            @Property(QUOTING) @Default("MINIMAL") @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
            Quoting quoting,

            @Property("Record Separator") @Default("\\n") @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
            Mark lineBreak,

            @Property("Include Trailing Delimiter")
            @Default("false")
            @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
            boolean trailingSeparator,

            @Property(value = CHARSET, nifi23 = "csvutils-character-set") @Default("UTF-8")
            Charset charset) {}

    private final Settings settings;
    private final @Nullable CSVFormat constantFormat;

    public CSVRecordSetWriter(Settings settings) {
        this.settings = settings;
        TextOutput.checkWritable(settings.charset());
        if (settings.lineBreak().text().isEmpty()) {
            throw new SettingException("Record Separator", "it is empty, so rows would run together. Write \\n.");
        }
        Dialect dialect = settings.custom().constant(settings.format());
        constantFormat = dialect == null ? null : syntax(dialect);
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return settings.schema().choose(attributes, ofRecords);
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) {
        SchemaMarks marks = settings.marks().marks(settings.strategy(), schema);
        return new FormatSink(new Format(syntax(attributes), schema, marks), marks.attributes(), room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        return new Format(syntax(attributes), schema, settings.marks().marks(settings.strategy(), schema)).messages();
    }

    private CSVFormat syntax(FlowFile attributes) {
        try {
            return constantFormat != null
                    ? constantFormat
                    : syntax(settings.custom().evaluate(attributes));
        } catch (SettingException e) {
            throw CustomFormat.forFlowFile(e);
        }
    }

    private CSVFormat syntax(Dialect dialect) {
        boolean custom = settings.format() == CsvFormat.CUSTOM;
        if (settings.quoting() == Quoting.NONE && dialect.escape().isEmpty()) {
            throw new SettingException(
                    QUOTING, "without quotes, a separator in a value needs an \"Escape Character\". Set one.");
        }
        String nullText = settings.nullText() != null ? settings.nullText().text() : dialect.nullText();
        return CSVFormat.Builder.create()
                .setDelimiter(dialect.separator())
                .setQuote(Dialect.character(dialect.quote()))
                .setEscape(Dialect.character(dialect.escape()))
                .setCommentMarker(Dialect.character(dialect.comment()))
                .setNullString(nullText.isEmpty() ? null : nullText)
                .setTrim(dialect.blanks() == Dialect.Blanks.TRIMMED)
                .setQuoteMode(QuoteMode.valueOf(settings.quoting().name()))
                .setRecordSeparator(custom ? settings.lineBreak().text() : settings.format().lineBreak)
                .setTrailingDelimiter(settings.trailingSeparator())
                .get();
    }

    private final class Format implements RecordFormat {
        private final CSVFormat syntax;
        private final Schema schema;
        private final SchemaMarks marks;

        Format(CSVFormat syntax, Schema schema, SchemaMarks marks) {
            this.syntax = syntax;
            this.schema = schema;
            this.marks = marks;
        }

        @Override
        public String mimeType() {
            return "text/csv";
        }

        @Override
        public Printer open(OutputStream out) throws IOException {
            out.write(marks.header());
            var printer = new CsvPrinter(syntax, schema, settings.formats(), settings.charset(), out);
            if (settings.hasHeader()) printer.printHeader();
            return printer;
        }
    }
}
