package dev.millrace.records.csv;

import static dev.millrace.records.Formats.file;
import static dev.millrace.records.Formats.rows;
import static dev.millrace.records.Formats.service;
import static dev.millrace.records.Formats.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.records.Formats;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CSVRecordSetWriterTest {
    private static final Schema SCHEMA = new Schema(List.of(
            Field.optional("a", Type.Simple.STRING),
            Field.optional("b", new Type.Decimal(5, 3)),
            Field.optional("c", Type.Simple.STRING)));
    private static final DataRecord RECORD = DataRecord.of(SCHEMA, "x,\"y\"", new BigDecimal("1.230"), null);

    private static CSVRecordSetWriter writer(String... properties) {
        return service(CSVRecordSetWriter.class, properties);
    }

    private static String text(CSVRecordSetWriter writer, DataRecord... records) throws IOException {
        return write(writer, records.length == 0 ? SCHEMA : records[0].schema(), List.of(records))
                .content()
                .bytes()
                .text();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            CSV Format                 § custom          § a,b,c¶"x,\\"y\\"",1.230,¶
            CSV Format                 § rfc-4180        § a,b,c¬¶"x,""y""\",1.230,¬¶
            CSV Format                 § mysql           § a\tb\tc¶x,"y"\t1.230\t\\N¶
            Quote Mode                 § NON_NUMERIC     § "a","b","c"¶"x,\\"y\\"",1.230,¶
            Quote Mode                 § ALL             § "a","b","c"¶"x,\\"y\\"","1.230",¶
            Quote Mode                 § NONE            § a,b,c¶x\\,"y",1.230,¶
            Null String                § nil             § a,b,c¶"x,\\"y\\"",1.230,nil¶
            Include Header Line        § false           § "x,\\"y\\"",1.230,¶
            Include Trailing Delimiter § true            § a,b,c,¶"x,\\"y\\"",1.230,,¶
            Record Separator           § \\r             § a,b,c¬"x,\\"y\\"",1.230,¬
            """)
    void writesWhatTheSettingAsksFor(String property, String value, String expected) throws IOException {
        assertThat(text(writer(property, value), RECORD))
                .isEqualTo(expected.replace('¶', '\n').replace('¬', '\r'));
    }

    @Test
    void writesTheHeaderOfNoRecords() throws IOException {
        FlowFile written = write(writer(), SCHEMA, List.of());
        assertThat(written.content().bytes().text()).isEqualTo("a,b,c\n");
        assertThat(written.attributes()).containsEntry("record.count", "0").containsEntry("mime.type", "text/csv");
    }

    @Test
    void writesDatesListsAndItsOwnSchema() throws IOException {
        var schema = new Schema(List.of(
                Field.optional("day", Type.Simple.DATE),
                Field.optional("tags", new Type.ListOf(Type.Simple.INT, false))));
        CSVRecordSetWriter writer = writer(
                "Date Format",
                "dd.MM.yyyy",
                "Schema Access Strategy",
                "schema-text-property",
                "Schema Text",
                Formats.avroRecord("""
                        {'name':'labels','type':'string','aliases':['tags']},{'name':'shop','type':'string','default':'web'},
                        {'name':'day','type':{'type':'int','logicalType':'date'}}"""));
        assertThat(text(writer, DataRecord.of(schema, LocalDate.of(2024, 1, 31), List.of(1, 2))))
                .isEqualTo("labels,shop,day\n\"[1,2]\",web,31.01.2024\n");
    }

    @Test
    void refusesACharacterThatTheEncodingLacksAndGoesOn() throws IOException {
        RecordSink sink = writer("Character Set", "ISO-8859-1").open(file(""), SCHEMA, Formats.ROOM);
        assertThatThrownBy(() -> sink.write(RECORD.with(2, "5 €")))
                .hasMessageContainingAll("record 1", "U+20AC, which ISO-8859-1 cannot write");
        sink.write(RECORD.with(0, "é"));
        assertThat(sink.finish(file("")).content().bytes().toArray())
                .isEqualTo("a,b,c\né,1.230,\n".getBytes(ISO_8859_1));
    }

    @Test
    void writesOneByteOrderMark() throws IOException {
        Content content = write(writer("Character Set", "UTF-16", "Escape Character", ""), SCHEMA, List.of(RECORD))
                .content();
        assertThat(content.bytes().toArray()).isEqualTo("a,b,c\n\"x,\"\"y\"\"\",1.230,\n".getBytes(UTF_16));
    }

    @Test
    void printsEachMessageAsAFile() throws IOException {
        RecordWriter.MessagePrinter printer = writer().messages(file(""), SCHEMA);
        printer.print(RECORD);
        assertThat(printer.print(RECORD.with(0, "z"))).asString(UTF_8).isEqualTo("a,b,c\nz,1.230,\n");
    }

    @Test
    void refusesSettingsThatCannotWork() {
        assertThatThrownBy(() -> writer("Quote Mode", "NONE", "Escape Character", ""))
                .hasMessageContaining("needs an \"Escape Character\"");
        assertThatThrownBy(() -> writer("Value Separator", "\\n"))
                .hasMessageContaining("a line break can only end a row");
    }

    @ParameterizedTest
    @ValueSource(strings = {"custom", "excel", "tdf", "mysql", "informix-unload", "informix-unload-csv"})
    void writesWhatTheReaderReadsBack(String format) throws IOException {
        String[] parts = {",", "\t", "|", "\"", "\\", "\n", "\r\n", " ", "n", "é", "\uD83D\uDE00", "#", "C:\\"};
        var random = new Random(1);
        var records = new ArrayList<DataRecord>();
        for (int i = 0; i < 2000; i++) {
            @Nullable Object[] values = new Object[3];
            for (int field = 0; field < values.length; field++) {
                var text = new StringBuilder();
                for (int n = random.nextInt(5); n > 0; n--) text.append(parts[random.nextInt(parts.length)]);
                values[field] =
                        text.toString().isBlank() ? null : text.toString().strip();
            }
            records.add(DataRecord.of(SCHEMA, values));
        }
        FlowFile written = write(writer("CSV Format", format), SCHEMA, records);
        CSVReader reader =
                service(CSVReader.class, "CSV Format", format, "Schema Access Strategy", "csv-header-derived");
        assertThat(rows(reader, written))
                .containsExactlyElementsOf(records.stream().map(Formats::values).toList());
    }
}
