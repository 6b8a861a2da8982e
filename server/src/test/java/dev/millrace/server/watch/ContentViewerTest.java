package dev.millrace.server.watch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.server.watch.ContentView.ContentFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContentViewerTest {
    static final ContentViewer VIEWER =
            new ContentViewer(new Planner(Catalog.load(ContentViewerTest.class.getClassLoader()), Clock.systemUTC()));

    @ParameterizedTest
    @ValueSource(
            strings = {"id,note\n007,\"a\\b; c\"\n", "\uFEFFid;note\r\n007;\"a\\b; c\"\r\n", "id\tnote\n007\ta\\b; c"})
    void showsCsvCellsAsTheyAreWritten(String csv) throws IOException {
        ContentView view = VIEWER.view(Specimen.of(Map.of("filename", "A.CSV"), Content.of(csv)), null, 0);
        assertThat(view.table())
                .isEqualTo(new ContentView.RecordTable(List.of("id", "note"), List.of(List.of("007", "a\\b; c"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"a\":1.230,\"b\":[1e400,{}]},{\"c\":null}]",
                "\uFEFF{\"a\":1.230,\"b\":[1e400,{}]}\n{\"c\":null}\n"
            })
    void showsJsonWithEveryDigit(String json) throws IOException {
        ContentView table = view(Content.of(json), ContentFormat.TABLE);
        assertThat(table.table().columns()).containsExactly("a", "b", "c");
        assertThat(table.table().rows())
                .containsExactly(Arrays.asList("1.230", "[1e400,{}]", null), Arrays.asList(null, null, null));
        assertThat(view(Content.of(json), null).text()).contains("  \"a\": 1.230,\n");
    }

    @Test
    void decodesAvro() throws IOException {
        Schema schema = new Schema.Parser()
                .parse("{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"n\",\"type\":\"long\"}]}");
        var bytes = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>()).create(schema, bytes)) {
            for (long n = 0; n < 500; n++)
                writer.append(new GenericRecordBuilder(schema)
                        .set("n", Long.MAX_VALUE - n)
                        .build());
        }
        ContentView view = view(Content.of(bytes.toByteArray()), null);
        assertThat(view.table().rows()).hasSize(200).startsWith(List.of("9223372036854775807"));
        assertThat(view.truncated()).isTrue();
        assertThat(view(Content.of(Arrays.copyOf(bytes.toByteArray(), 30)), null)
                        .problem())
                .isNotEmpty();
    }

    @Test
    void showsBadJsonAsItIsAndSaysWhereItBreaks() throws IOException {
        Content broken = Content.of("{\"a\": 1}\n{\"a\": oops}");
        assertThat(view(broken, null).format()).isEqualTo(ContentFormat.TEXT);
        ContentView table = view(broken, ContentFormat.TABLE);
        assertThat(table.table().rows()).containsExactly(List.of("1"));
        assertThat(table.problem()).startsWith("This cannot be read as JSON at line 2, column");
    }

    @Test
    void boundsWhatItShowsOfLargeContent() throws IOException {
        for (String json :
                List.of("[" + "{\"a\":\"text\"},".repeat(400_000) + "{}]", "{\"a\":\"" + "x".repeat(5 << 20) + "\"}")) {
            ContentView view = view(Content.of(json), ContentFormat.JSON);
            assertThat(view.text().length()).isLessThanOrEqualTo(256 << 10);
            assertThat(view.truncated()).isTrue();
            assertThat(view.problem()).isNull();
        }
        assertThat(view(Content.of("[".repeat(100_000)), ContentFormat.JSON).problem())
                .startsWith("This cannot be read as JSON")
                .contains("nesting depth");
    }

    @Test
    void pagesTextWithoutCuttingACharacter() throws IOException {
        String text = "€".repeat(30_000);
        Specimen specimen = Specimen.of(Map.of(), Content.of(text));
        ContentView first = VIEWER.view(specimen, null, 0);
        ContentView second = VIEWER.view(specimen, ContentFormat.TEXT, first.nextOffset());
        assertThat(first.text() + second.text()).isEqualTo(text);
        assertThat(second.nextOffset()).isNull();
    }

    @Test
    void showsOtherBytesAsHex() throws IOException {
        assertThat(view(Content.of(new byte[] {0, 'A', -1}), null).text())
                .isEqualTo("00000000  00 41 ff" + " ".repeat(41) + ".A.\n");
    }

    @Test
    void showsAnyBytesInAnyFormat() throws IOException {
        var dice = new Random(1);
        List<String> parts = List.of(
                "{",
                "}",
                "[",
                "]",
                "\"",
                ",",
                ":",
                "1",
                "a",
                "\n",
                "\0",
                "\u00ff",
                "Obj\u0001",
                "\\",
                ";",
                "null",
                "-");
        for (int round = 0; round < 400; round++) {
            String text = dice.ints(dice.nextInt(9), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            for (ContentFormat format : ContentFormat.values()) {
                assertThat(view(Content.of(text.getBytes(ISO_8859_1)), format).size())
                        .isEqualTo(text.length());
            }
        }
    }

    private static ContentView view(Content content, @Nullable ContentFormat format) throws IOException {
        return VIEWER.view(Specimen.of(Map.of(), content), format, 0);
    }
}
