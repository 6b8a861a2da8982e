package dev.millrace.processors.content;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.gzip.ExtraField;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressContentTest {
    private static final String TEXT =
            IntStream.range(0, 400).mapToObj(n -> "línea " + n * n + "\n").collect(Collectors.joining());

    private static ProcessorAssert step(String mode, String format) {
        return assertThatProcessor(CompressContent.class)
                .with("Mode", mode)
                .with("Compression Format", format)
                .with("Update Filename", "true");
    }

    private static byte[] packed(String format, String text) {
        return Samples.bytes(
                        step("compress", format).given(textFile(text)).run().only("success"))
                .toArray();
    }

    private static FlowFile file(byte[]... parts) {
        var all = new ByteArrayOutputStream();
        for (byte[] part : parts) all.writeBytes(part);
        return flowFile().withContent(Content.of(all.toByteArray()));
    }

    @ParameterizedTest
    @CsvSource({
        "gzip, gz, application/gzip",
        "deflate, zlib, application/gzip",
        "bzip2, bz2, application/x-bzip2",
        "xz-lzma2, xz, application/x-xz",
        "lzma, lzma, application/x-lzma",
        "snappy, snappy, application/x-snappy",
        "snappy framed, sz, application/x-snappy-framed",
        "lz4-framed, lz4, application/x-lz4-framed",
        "zstd, zst, application/zstd",
        "brotli, br, application/x-brotli"
    })
    void restoresWhatItCompressedAndFailsItWhereverItIsCut(String format, String extension, String mimeType) {
        List<FlowFile> packed = step("compress", format)
                .given(textFile(TEXT, "filename", "a.txt"), textFile(""))
                .run()
                .at("success");
        assertThat(packed.getFirst().attributes())
                .containsEntry("filename", "a.txt." + extension)
                .containsEntry("mime.type", mimeType);

        byte[] whole = Samples.bytes(packed.getFirst()).toArray();
        var damaged =
                new ArrayList<>(List.of(textFile("this was never compressed"), file(whole, "junk".getBytes(UTF_8))));
        for (int length : new int[] {0, 1, 3, 7, 18, 23, whole.length / 2, whole.length - 5, whole.length - 1}) {
            damaged.add(file(Arrays.copyOf(whole, length)));
        }
        Outcome outcome = step("decompress", format)
                .given(packed.toArray(FlowFile[]::new))
                .given(damaged.toArray(FlowFile[]::new))
                .run();

        assertThat(outcome.texts("success")).containsExactly(TEXT, "");
        assertThat(outcome.at("success").getFirst().attributes())
                .containsEntry("filename", "a.txt")
                .doesNotContainKey("mime.type");
        assertThat(outcome.texts("failure"))
                .isEqualTo(damaged.stream().map(Samples::text).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gzip",
                "deflate",
                "bzip2",
                "xz-lzma2",
                "lzma",
                "snappy",
                "snappy framed",
                "lz4-framed",
                "zstd",
                "brotli"
            })
    void routesEveryDamagedInput(String format) {
        byte[] whole = packed(format, TEXT);
        var random = new Random(7);
        var inputs = new FlowFile[40];
        for (int i = 0; i < inputs.length; i++) {
            byte[] damaged = whole.clone();
            damaged[i < 24 ? i : random.nextInt(whole.length)] ^= (byte) (1 + random.nextInt(255));
            inputs[i] = file(damaged);
        }

        Outcome outcome = step("decompress", format).given(inputs).run();

        assertThat(outcome.stuck()).isEmpty();
        assertThat(outcome.at("success").size() + outcome.at("failure").size()).isEqualTo(inputs.length);
    }

    @Test
    void readsEveryMemberOfAGzipFileAndNoticesACutInTheLast() {
        byte[] member = packed("gzip", "ab");

        Outcome outcome = step("decompress", "gzip")
                .given(file(member, member), file(member, Arrays.copyOf(member, 5)))
                .run();

        assertThat(outcome.texts("success")).containsExactly("abab");
        assertThat(outcome.only("failure").attribute(Output.FAILURE_REASON))
                .startsWith("The content is not valid gzip data: it ends too soon.");
    }

    @Test
    void readsGzipHeadersAndTrailersAcrossAnyBufferBoundary() throws IOException {
        var header = new GzipParameters();
        header.setFileName("a.txt");
        header.setComment("a comment");
        header.setExtraField(new ExtraField().addSubField("ab", new byte[] {0, 1, 2}));
        header.setHeaderCRC(true);
        var members = new ByteArrayOutputStream();
        for (String text : List.of(TEXT, "", "z".repeat(5000))) {
            try (var out = new GzipCompressorOutputStream(members, header)) {
                out.write(text.getBytes(UTF_8));
            }
        }
        for (int buffer = 1; buffer < 60; buffer++) {
            try (var in = new GzipMembers(new ByteArrayInputStream(members.toByteArray()), buffer)) {
                var plain = new ByteArrayOutputStream();
                for (byte[] part = in.readNBytes(buffer); part.length > 0; part = in.readNBytes(buffer))
                    plain.write(part);
                assertThat(plain.toString(UTF_8)).isEqualTo(TEXT + "z".repeat(5000));
            }
        }
    }

    @Test
    void damageNeverChangesWhatGzipGives() {
        byte[] whole = packed("gzip", TEXT);
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= (byte) (1 << (at % 8));
            try (var in = new GzipMembers(new ByteArrayInputStream(damaged), 100)) {
                assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(TEXT);
            } catch (IOException refused) {
                assertThat(at)
                        .as("damage to the time or the system is harmless")
                        .isNotIn(4, 5, 6, 7, 8, 9);
            }
        }
    }

    @Test
    void writesGzipThatOthersReadAtTheLevelAsked() throws IOException {
        FlowFile stored = step("compress", "gzip")
                .with("Compression Level", "0")
                .given(textFile(TEXT))
                .run()
                .only("success");

        assertThat(new GZIPInputStream(stored.content().open())).hasBinaryContent(TEXT.getBytes(UTF_8));
        assertThat(stored.content().size())
                .isGreaterThan(TEXT.length())
                .isGreaterThan(2L * packed("gzip", TEXT).length);
    }

    @Test
    void streamsBeyondTheMemoryBudget() {
        String large = TEXT.repeat(500);

        Outcome outcome = step("decompress", "gzip")
                .withMemoryBudget(256 << 10)
                .given(file(packed("gzip", large)))
                .run();

        assertThat(Samples.text(outcome.only("success")).equals(large)).isTrue();
    }

    @Test
    void goesByTheMimeType() {
        FlowFile zipped = file(packed("gzip", "a")).with(Map.of("mime.type", "application/x-gzip", "filename", "A.GZ"));
        FlowFile plain = textFile("b", "mime.type", "text/plain");
        FlowFile untyped = textFile("c");
        String reason =
                "There is no mime.type attribute to tell the format by. Set it, or choose a Compression Format.";

        step("decompress", "use mime.type attribute")
                .given(zipped, plain, untyped)
                .sendsExactly(
                        to("success", textFile("a", "filename", "A"), plain),
                        to("failure", untyped.with(Output.FAILURE_REASON, reason)));
    }

    @Test
    void cannotDecompressHadoopsSnappy() {
        step("decompress", "snappy-hadoop").given().isRefused("snappy-hadoop can only be compressed");
    }
}
