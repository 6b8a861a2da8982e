package dev.millrace.records.csv;

import static dev.millrace.records.Formats.file;
import static dev.millrace.records.Formats.records;
import static dev.millrace.records.Formats.rows;
import static dev.millrace.records.Formats.service;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordStream;
import dev.millrace.records.Formats;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CSVReaderTest {
    private static final String SALE = Formats.avroRecord("""
            {'name':'sale_id','type':'long'},{'name':'total','type':['null','double']},
            {'name':'note','type':['null','string'],'aliases':['remark']}""");
    private static final List<List<@Nullable Object>> SALES = List.of(row(1L, 12.5, "a, b"), row(2L, null, "é"));

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static CSVReader reader(String... properties) {
        return service(CSVReader.class, properties);
    }

    private static CSVReader withSchema(String schema, String... properties) {
        String[] own = {"Schema Access Strategy", "schema-text-property", "Schema Text", schema};
        return reader(Stream.concat(Stream.of(own), Stream.of(properties)).toArray(String[]::new));
    }

    private static CSVReader sales() {
        return withSchema(SALE, "Treat First Line as Header", "true");
    }

    @Test
    void infersTypesThatKeepEveryValue() throws IOException {
        String csv = """
                zip,total,price,big,mixed,paid,day,none
                00123,1234567.89,1.230,1780000000000000001,1,true,02/01/2024,
                10115,7654321.19,2.5,1780000000000000002,2.5,false,03/01/2024,
                """;
        assertThat(rows(reader("Date Format", "dd/MM/yyyy"), file(csv)))
                .containsExactly(
                        row(
                                "00123",
                                1234567.89,
                                new BigDecimal("1.230"),
                                1780000000000000001L,
                                1,
                                true,
                                LocalDate.of(2024, 1, 2),
                                null),
                        row(
                                "10115",
                                7654321.19,
                                new BigDecimal("2.5"),
                                1780000000000000002L,
                                2.5,
                                false,
                                LocalDate.of(2024, 1, 3),
                                null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sale_id,total,note\n1,12.5,\"a, b\"\n2,,é\n",
                "\uFEFF\"sale_id\",total,note\r\n1,12.5,\"a, b\"\r\n2,,é",
                "sale_id,total,note\r1,12.5,\"a, b\"\r2,,é\r",
                "\nsale_id,total,note\n\n1,12.5,\"a, b\"\n,,\n2,,é\n , ,\n\n",
                "sep=;\r\nsale_id;total;note\r\n1;12.5;a, b\r\n2;;é\r\n",
                "Sale ID , TOTAL, Remark\n1, 12.5, \"a, b\" \n2, ,é\n",
                "note,shop,total,sale_id,\n\"a, b\",x,1.25E+01,1.0,\né,y,,2,\n",
            })
    void readsAFileHoweverItWasSaved(String csv) throws IOException {
        assertThat(rows(sales(), file(csv))).isEqualTo(SALES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sale_id;total¶1;12,5       | line 1: the values seem to be separated by ";", not ",". Set "Value Separator" to ";"
            "sale_id"\t"total"¶1\t2    | line 1: the values seem to be separated by "\\t"
            Sales,,¶sale_id,total¶1,2  | the header has "Sales", but the schema has "sale_id", "total", "note". If the file starts with a title
            total,note¶1,x             | the header has no column "sale_id", which the schema requires
            Sale ID,SALE-ID¶1,2        | "Sale ID", "SALE-ID", and each could be the field "sale_id"
            sale_id,total¶1,2¶2,12,5   | line 3: the row has 3 cells, but the header names 2. Put quotes around
            sale_id,total¶1,"12,5"     | line 2, field "total" is "12,5", which is not a double. Correct the value, or change its type in the schema. Numbers take a decimal point
            sale_id,note¶1,"a¶b"¶1.5,c | line 4, field "sale_id" is "1.5", which is not a long
            sale_id,note¶,x            | line 2, field "sale_id" has no value, but the schema requires one
            sale_id,note¶1,"x¶2,y      | line 2: cell 2 opens a quote that is never closed
            sale_id,note¶1,"5" disk"   | line 2: cell 2 goes on after its closing quote
            sale_id,note¶1,"dir\\"     | set "Escape Character" to an empty string
            """)
    void namesTheCauseOfWhatItCannotRead(String csv, String message) {
        assertThatThrownBy(() -> rows(sales(), file(csv.replace('¶', '\n'))))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesATitleWhereTheHeaderGivesTheNames() {
        assertThatThrownBy(() -> rows(reader(), file("Sales,,\n,,\nid,total,note\n1,2,x\n")))
                .hasMessageContainingAll("line 3: the row has 3 cells, but the header names 1", "starts with a title");
        assertThatThrownBy(() -> rows(reader(), file("Sales,,,2024\nid,total,note,day\n")))
                .hasMessageContaining("2 columns of the header have no name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"15/01/2024", "45306", "20240115", "2024-02-30"})
    void doesNotGuessAtADate(String date) {
        CSVReader reader = withSchema(Formats.avroRecord("{'name':'day','type':{'type':'int','logicalType':'date'}}"));
        assertThatThrownBy(() -> rows(reader, file(date))).hasMessageContaining("line 1, field \"day\" is \"" + date);
    }

    @Test
    void readsOtherEncodingsOnlyWhenTold() throws IOException {
        String csv = "name\nZoë\n";
        for (Charset charset : List.of(ISO_8859_1, UTF_16, UTF_16LE)) {
            FlowFile saved = file(csv.getBytes(charset));
            assertThat(rows(reader("Character Set", charset.name()), saved)).containsExactly(row("Zoë"));
            assertThatThrownBy(() -> rows(reader(), saved)).hasMessageContainingAll("line ", "Set \"Character Set\"");
        }
        assertThatThrownBy(() -> rows(reader("Character Set", "US-ASCII"), file(csv)))
                .hasMessageContaining("not valid US-ASCII");
        assertThatThrownBy(() -> rows(reader("Character Set", "ISO-8859-1"), file("\uFEFF" + csv)))
                .hasMessageContaining("Set \"Character Set\" to UTF-8");
    }

    @Test
    void readsAFileOfOneColumn() throws IOException {
        assertThat(rows(reader(), file("tags\na;b\n\nc\n"))).containsExactly(row("a;b"), row("c"));
        assertThat(rows(reader(), file("yes|no\nyes\n"))).containsExactly(row("yes"));
        assertThat(rows(reader(), file("\"a;b\"\n1;2\n"))).containsExactly(row("1;2"));
        assertThat(rows(reader("CSV Format", "rfc-4180"), file("a\nx\n\ny\n")))
                .containsExactly(row("x"), row((Object) null), row("y"));
    }

    @Test
    void readsQuotesShortRowsAndNoRows() throws IOException {
        assertThat(rows(reader(), file("a,b\n\"\"\"\",\"\"\"x\"\"\"\ny\n")))
                .containsExactly(row("\"", "\"x\""), row("y", null));
        assertThat(rows(reader(), file(""))).isEmpty();
        assertThat(rows(sales(), file(""))).isEmpty();
        try (RecordStream headerOnly = reader().read(file("a,b\n"))) {
            assertThat(headerOnly.schema().fields()).extracting(Field::name).containsExactly("a", "b");
        }
    }

    @Test
    void undoesEscapesButNotInAWindowsPath() throws IOException {
        FlowFile csv = file("a,b\nx\\,y\\n\\d,C:\\temp\\new\\\n");
        assertThat(rows(reader(), csv)).containsExactly(row("x,y\n\\d", "C:\\temp\\new\\"));
        for (CSVReader plain : List.of(reader("Escape Character", ""), reader("CSV Parser", "fast-csv"))) {
            assertThat(rows(plain, file("a,b\nx\\,y\\n\n"))).containsExactly(row("x\\", "y\\n"));
        }
    }

    @Test
    void followsTheCustomFormat() throws IOException {
        CSVReader reader = reader(
                "Value Separator",
                "${separator}",
                "Quote Character",
                "'",
                "Comment Marker",
                "#",
                "Null String",
                "N/A",
                "Trim Fields",
                "false",
                "Schema Access Strategy",
                "csv-header-derived");
        FlowFile csv = file("# made today\na\t|b\n' x\t|y'\t|N/A\n#\n 1\t|#2\n").with("separator", "\\t|");
        assertThat(rows(reader, csv)).containsExactly(row(" x\t|y", null), row(" 1", "#2"));
        assertThatThrownBy(() -> rows(reader, csv.with("separator", "'")))
                .hasMessageContaining("\"Quote Character\" is wrong for this FlowFile");
        assertThatThrownBy(() -> reader("Quote Character", "<<")).hasMessageContaining("\"<<\" is not one character");
    }

    @Test
    void readsTheNamedFormats() throws IOException {
        assertThat(rows(reader("CSV Format", "mysql"), file("a\tb\n\\N\t\"x\\ty\n")))
                .containsExactly(row(null, "\"x\ty"));
        assertThat(rows(reader("CSV Format", "tdf"), file("a\tb\n x \t\" y\"\n")))
                .containsExactly(row("x", " y"));
        assertThat(rows(reader("CSV Format", "informix-unload"), file("a|b\nx\\|y|z|\n")))
                .containsExactly(row("x|y", "z"));
        FlowFile quoted = file("a\n\"\"\"x\"\"\"\n");
        assertThat(rows(reader("CSV Format", "rfc-4180"), quoted)).containsExactly(row("x"));
        assertThat(rows(reader("CSV Format", "rfc-4180", "Trim double quote", "false"), quoted))
                .containsExactly(row("\"x\""));
    }

    @Test
    void keepsColumnsOfTheSameNameApart() throws IOException {
        FlowFile csv = file("a,a,a_2\n1,2,3\n");
        DataRecord record = records(reader(), csv).getFirst();
        assertThat(List.of("a", "a_3", "a_2")).map(record::get).containsExactly(1, 2, 3);
        assertThatThrownBy(() -> rows(reader("Allow Duplicate Header Names", "false"), csv))
                .hasMessageContaining("line 1: two columns are named \"a\"");
    }

    @Test
    void takesColumnsInOrderWithoutAHeader() throws IOException {
        String csv = "1,12.5,\"a, b\",spare\n2,,é\n";
        assertThat(rows(withSchema(SALE), file(csv))).isEqualTo(SALES);
        CSVReader ignoring = withSchema(SALE, "Skip Header Line", "true", "ignore-csv-header", "true");
        assertThat(rows(ignoring, file("w,x,y,z\n" + csv))).isEqualTo(SALES);
        assertThatThrownBy(() -> rows(withSchema(SALE), file("sale_id,total\n")))
                .hasMessageContaining("\"Treat First Line as Header\"");
        assertThatThrownBy(() -> rows(withSchema(SALE), file("1;2\n"))).hasMessageContaining("separated by \";\"");
    }

    @Test
    void fillsInDefaultsAndChoosesAmongAUnion() throws IOException {
        CSVReader reader = withSchema(Formats.avroRecord("""
                {'name':'a','type':['string','int']},{'name':'b','type':'string'},{'name':'c','type':'int','default':7}"""));
        assertThat(rows(reader, file("12,,\n012,x,1\n"))).containsExactly(row(12, "", 7), row("012", "x", 1));
    }

    @Test
    void streamsContentThatIsNotInMemory() throws IOException {
        FlowFile stored = Formats.stored(("a,b\n" + "1,\"x\r\ny\"\r\n".repeat(20_000)).getBytes(UTF_8));
        assertThat(rows(reader(), stored)).hasSize(20_000).containsOnly(row(1, "x\r\ny"));
    }
}
