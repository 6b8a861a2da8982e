package dev.millrace.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.PackedRecord;
import dev.millrace.records.csv.Dialect.Blanks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

class TokenizerTest {
    private static final List<Dialect> DIALECTS = List.of(
            CsvFormat.CUSTOM.dialect,
            CsvFormat.RFC_4180.dialect,
            CsvFormat.TDF.dialect,
            CsvFormat.MYSQL.dialect,
            CsvFormat.INFORMIX_UNLOAD.dialect,
            new Dialect("§", "þ", "¬", "#", "", Blanks.KEPT, false),
            new Dialect("|~", "'", "", "#", "", Blanks.TRIMMED, false));

    @Test
    void readsWhatCommonsCsvReads() throws IOException {
        var random = new Random(1);
        int compared = 0;
        for (int i = 0; i < 30_000; i++) {
            Dialect dialect = DIALECTS.get(i % DIALECTS.size());
            String text = jumble(dialect, random);
            // Here a quote after spaces still opens a value; the reader's own tests cover that.
            if (dialect.blanks() == Blanks.TRIMMED && text.matches("(?s).*[ \t]" + dialect.quote() + ".*")) continue;
            List<List<String>> expected;
            try {
                expected = commons(text, dialect);
            } catch (UncheckedIOException refused) {
                continue;
            }
            assertThat(withoutEmptyLines(cells(LineBuffer.of(Content.of(text), UTF_8), dialect)))
                    .as("%s in %s", text, dialect)
                    .isEqualTo(withoutEmptyLines(expected));
            compared++;
        }
        assertThat(compared).isGreaterThan(15_000);
    }

    @Test
    void givesTheSameRowsOrErrorWhereverItsWindowEnds() throws IOException {
        var random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            Dialect dialect = DIALECTS.get(i % DIALECTS.size());
            byte[] bytes = (jumble(dialect, random) + jumble(dialect, random)).getBytes(UTF_8);
            if (bytes.length > 0 && i % 5 == 0) bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            var padded = new byte[bytes.length + 2];
            System.arraycopy(bytes, 0, padded, 1, bytes.length);

            String streamed = outcome(new LineBuffer(new ByteArrayInputStream(bytes), UTF_8, 1 + i % 9), dialect);
            assertThat(streamed).isEqualTo(outcome(LineBuffer.of(new Bytes(padded, 1, bytes.length), UTF_8), dialect));
        }
    }

    @Test
    void refusesARowThatNeverEnds() throws IOException {
        var endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                Arrays.fill(bytes, offset, offset + length, (byte) 'x');
                return length;
            }
        };
        assertThat(outcome(new LineBuffer(endless, UTF_8, 1024), CsvFormat.CUSTOM.dialect))
                .contains("line 1 starts a row of more than 32 MB");
    }

    @Test
    void readsNumbersFromBytesAsTheyAreReadFromText() {
        var random = new Random(3);
        for (int i = 0; i < 50_000; i++) {
            var text = new StringBuilder(random.nextInt(4) == 0 ? "-" : "");
            for (int length = random.nextInt(1, 21); length > 0; length--)
                text.append("0123456789012345678.".charAt(random.nextInt(20)));
            byte[] bytes = text.toString().getBytes(UTF_8);
            for (Type.Simple type : List.of(Type.Simple.INT, Type.Simple.LONG, Type.Simple.DOUBLE)) {
                long bits = Literals.read(type, bytes, 0, bytes.length);
                if (bits == PackedRecord.UNPACKED) continue;
                assertThat(PackedRecord.unpack(type, bits)).isEqualTo(Values.convert(text.toString(), type));
            }
        }
    }

    private static String jumble(Dialect dialect, Random random) {
        String[] parts = {
            dialect.separator(),
            dialect.separator(),
            dialect.quote(),
            dialect.quote(),
            dialect.escape(),
            dialect.comment(),
            "\n",
            "\r\n",
            "\r",
            " ",
            "a",
            "n",
            "t",
            "é",
            "日",
            "\t",
            "|"
        };
        var text = new StringBuilder();
        for (int i = random.nextInt(14); i > 0; i--) text.append(parts[random.nextInt(parts.length)]);
        return text.toString();
    }

    private static List<List<String>> commons(String text, Dialect dialect) throws IOException {
        CSVFormat format = CSVFormat.Builder.create()
                .setDelimiter(dialect.separator())
                .setQuote(Dialect.character(dialect.quote()))
                .setEscape(Dialect.character(dialect.escape()))
                .setCommentMarker(Dialect.character(dialect.comment()))
                .setTrim(dialect.blanks() == Blanks.TRIMMED)
                .setIgnoreSurroundingSpaces(dialect.blanks() == Blanks.OUTSIDE_QUOTES)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return parser.stream().map(CSVRecord::toList).toList();
        }
    }

    private static List<List<String>> cells(LineBuffer text, Dialect dialect) throws IOException {
        var rows = new ArrayList<List<String>>();
        try (var tokenizer = new Tokenizer(text, dialect)) {
            for (Row row = tokenizer.next(); row != null; row = tokenizer.next()) {
                rows.add(IntStream.range(0, row.size()).mapToObj(row::text).toList());
            }
        }
        return rows;
    }

    private static String outcome(LineBuffer text, Dialect dialect) throws IOException {
        try {
            return cells(text, dialect).toString();
        } catch (BadDataException e) {
            return e.toString();
        }
    }

    private static List<List<String>> withoutEmptyLines(List<List<String>> rows) {
        return rows.stream().filter(row -> !row.equals(List.of(""))).toList();
    }
}
