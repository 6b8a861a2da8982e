package dev.millrace.processors.content;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipInputStream;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeFormatTest {
    private static ProcessorAssert merge(String format) {
        return assertThatProcessor(MergeContent.class).with("Merge Format", format);
    }

    private static FlowFile member(String path, String filename) {
        return textFile("é" + filename, "path", path, "filename", filename);
    }

    @Test
    void zipEntriesStayInsideAndAreUnique() throws IOException {
        Outcome outcome = merge("ZIP")
                .with("Keep Path", "true")
                .given(
                        member("./", "a"),
                        member("/", "日本"),
                        member("/x//y", "b"),
                        member("C:\\", "c"),
                        member("./.git/", "d"))
                .given(member("./", "a"), member("../", "up"), member("./", "..\\up"), member("x/", ""))
                .run();

        var entries = new LinkedHashMap<String, String>();
        try (var zip = new ZipInputStream(outcome.only("merged").content().open())) {
            for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        assertThat(entries).containsOnlyKeys("a", "日本", "x/y/b", "c", ".git/d").containsEntry("x/y/b", "éb");
        assertThat(outcome.only("merged").attributes())
                .containsEntry("merge.count", "5")
                .containsEntry("mime.type", "application/zip");
        assertThat(outcome.at("failure").stream().map(file -> file.attribute(Output.FAILURE_REASON)))
                .satisfiesExactly(
                        reason -> assertThat(reason).startsWith("The archive already has an entry \"a\""),
                        reason -> assertThat(reason).startsWith("\"../up\" does not name a file inside the archive"),
                        reason -> assertThat(reason).contains("does not name a file inside"),
                        reason -> assertThat(reason).contains("does not name a file inside"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"640", "0640", "416"})
    void tarEntriesHaveNameModeAndTime(String mode) throws IOException {
        String name = "ü".repeat(120);
        FlowFile merged = merge("TAR")
                .given(member("dropped/", name)
                        .with(Map.of("tar.permissions", mode, "file.lastModifiedTime", "2020-02-03T04:05:06+0100")))
                .run()
                .only("merged");

        assertThat(merged.attribute("filename")).isEqualTo(name + ".tar");
        try (var tar = new TarArchiveInputStream(merged.content().open(), "UTF-8")) {
            var entry = tar.getNextEntry();
            assertThat(entry.getName()).isEqualTo(name);
            assertThat(entry.getMode()).isEqualTo(0640);
            assertThat(entry.getLastModifiedTime().toInstant()).isEqualTo("2020-02-03T03:05:06Z");
            assertThat(new String(tar.readAllBytes(), UTF_8)).isEqualTo("é" + name);
        }
    }

    @ParameterizedTest
    @CsvSource({"'FlowFile Stream, v3', NiFiFF3", "'FlowFile Stream, v2', ''"})
    void flowFileStreamsHoldAttributesAndContent(String format, String magic) throws IOException {
        String longValue = "v".repeat(70_000);
        FlowFile merged = merge(format)
                .given(textFile("é", "k", "ü"), textFile("", "k", longValue))
                .run()
                .only("merged");

        try (var in = new DataInputStream(merged.content().open())) {
            for (List<String> expected : List.of(List.of("ü", "é"), List.of(longValue, ""))) {
                assertThat(in.readNBytes(magic.length())).asString(UTF_8).isEqualTo(magic);
                var attributes = new HashMap<String, String>();
                for (int count = in.readUnsignedShort(); count > 0; count--) attributes.put(text(in), text(in));
                assertThat(attributes).containsEntry("k", expected.getFirst()).containsKey("uuid");
                assertThat(in.readNBytes((int) in.readLong())).asString(UTF_8).isEqualTo(expected.getLast());
            }
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    private static String text(DataInputStream in) throws IOException {
        int length = in.readUnsignedShort();
        return new String(in.readNBytes(length == 0xFFFF ? in.readInt() : length), UTF_8);
    }

    @Test
    void aFlowFileTarHoldsAttributesAsXml() throws IOException {
        FlowFile merged = merge("FlowFile Tar, v1")
                .given(textFile("é", "k", "<ü&>"))
                .run()
                .only("merged");

        try (var tar = new TarArchiveInputStream(merged.content().open())) {
            assertThat(tar.getNextEntry().getName()).isEqualTo("flowfile.attributes");
            var attributes = new Properties();
            attributes.loadFromXML(new ByteArrayInputStream(tar.readAllBytes()));
            assertThat(attributes).containsEntry("k", "<ü&>");
            assertThat(tar.getNextEntry().getName()).isEqualTo("flowfile.content");
            assertThat(tar.readAllBytes()).asString(UTF_8).isEqualTo("é");
        }
    }

    private static FlowFile avro(Object value, String codec, String... metadata) throws IOException {
        var schema = value instanceof String
                ? SchemaBuilder.builder().stringType()
                : SchemaBuilder.builder().intType();
        var bytes = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            for (int i = 0; i < metadata.length; i += 2) writer.setMeta(metadata[i], metadata[i + 1]);
            writer.setCodec(CodecFactory.fromString(codec))
                    .create(schema, bytes)
                    .append(value);
        }
        return flowFile().withContent(Content.of(bytes.toByteArray()));
    }

    private static String describeAvro(FlowFile file) throws IOException {
        try (var records = new DataFileStream<>(file.content().open(), new GenericDatumReader<>())) {
            var text = new StringBuilder(records.getMetaString("k") + ":");
            records.forEach(text::append);
            return text.toString();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Do Not Merge Uncommon Metadata, 1:ab",
        "Keep Only Common Metadata, 1:abc",
        "Use First Metadata, 1:abcd",
        "Ignore Metadata, null:abcd"
    })
    void avroMetadataDecidesWhatIsJoined(String strategy, String expected) throws IOException {
        Outcome outcome = merge("Avro")
                .with("Metadata Strategy", strategy)
                .given(
                        avro("a", "null", "k", "1"),
                        avro("b", "null"),
                        avro("c", "null", "more", "1"),
                        avro("d", "null", "k", "2"))
                .run();

        assertThat(describeAvro(outcome.only("merged"))).isEqualTo(expected);
    }

    @Test
    void avroFilesThatDoNotFitFailAlone() throws IOException {
        FlowFile whole = avro("x", "deflate");
        FlowFile cut =
                flowFile().withContent(whole.content().slice(0, whole.content().size() - 1));

        Outcome outcome = merge("Avro")
                .given(
                        textFile("text"),
                        avro("a", "deflate"),
                        cut,
                        avro(1, "deflate"),
                        avro("y", "null"),
                        avro("b", "deflate"))
                .run();

        assertThat(describeAvro(outcome.only("merged"))).isEqualTo("null:ab");
        assertThat(outcome.at("failure").stream().map(file -> file.attribute(Output.FAILURE_REASON)))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("not an Avro file"),
                        reason -> assertThat(reason).contains("the data ends too early"),
                        reason -> assertThat(reason).startsWith("Its schema is not"),
                        reason -> assertThat(reason).startsWith("Its codec is not"));
    }
}
