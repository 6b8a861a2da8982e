package dev.millrace.processors.archive;

import static dev.millrace.processors.Checks.bytesFile;
import static dev.millrace.processors.Checks.reasonOf;
import static dev.millrace.processors.Checks.resultOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.processors.StoredContent;
import dev.millrace.processors.content.MergeContent;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.lingala.zip4j.model.ZipParameters;
import net.lingala.zip4j.model.enums.EncryptionMethod;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackContentTest {
    private static ProcessorAssert unpack(String format) {
        return assertThatProcessor(UnpackContent.class).with("Packaging Format", format);
    }

    /** Names and contents in turn. */
    private static byte[] zip(String... entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry(entries[i]));
                zip.write(entries[i + 1].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    /** What MergeContent makes of two FlowFiles. */
    private static FlowFile merged(String format) {
        return assertThatProcessor(MergeContent.class)
                .with("Merge Format", format)
                .with("Minimum Number of Entries", "2")
                .given(textFile("één", "filename", "a", "long", "é".repeat(40_000)), textFile("", "filename", "b"))
                .run()
                .only("merged");
    }

    @Test
    void unpacksTheFilesOfAZipArchiveThatTheFilterTakes() throws IOException {
        byte[] archive = zip("a.txt", "one", "d/", "", "skip.me", "x", "/d/e/é.txt", "");

        Outcome outcome = unpack("zip")
                .with("File Filter", "txt")
                .given(bytesFile(archive, "filename", "in.zip"))
                .run();

        assertThat(outcome.texts("success")).containsExactly("one", "");
        assertThat(outcome.at("success").getFirst().attributes())
                .containsEntry("path", "/")
                .containsEntry("file.size", "3");
        assertThat(outcome.at("success").getLast().attributes())
                .containsAllEntriesOf(Map.of(
                        "filename",
                        "é.txt",
                        "path",
                        "d/e",
                        "mime.type",
                        "application/octet-stream",
                        "file.encryptionMethod",
                        "NONE",
                        "fragment.index",
                        "2",
                        "fragment.count",
                        "2",
                        "segment.original.filename",
                        "in"));
        assertThat(outcome.only("original").attribute("fragment.count")).isEqualTo("2");
    }

    @Test
    void givesATarEntrysFactsAndAHardLinksContent() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes)) {
            var file = new TarArchiveEntry("d/a.txt");
            file.setSize(1);
            file.setMode(0b110_100_000);
            file.setUserName("u");
            tar.putArchiveEntry(file);
            tar.write('x');
            tar.closeArchiveEntry();
            var link = new TarArchiveEntry("b.txt", TarConstants.LF_LINK);
            link.setLinkName("d/a.txt");
            tar.putArchiveEntry(link);
            tar.closeArchiveEntry();
        }

        Outcome outcome = unpack("tar").given(bytesFile(bytes.toByteArray())).run();

        assertThat(outcome.texts("success")).containsExactly("x", "x");
        assertThat(outcome.at("success").getFirst().attributes())
                .containsAllEntriesOf(Map.of("path", "d/", "file.permissions", "rw-r-----", "file.owner", "u"))
                .containsKey("file.lastModifiedTime");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TAR", "ZIP", "FlowFile Stream, v3", "FlowFile Stream, v2", "FlowFile Tar, v1"})
    void undoesAMergeAndNoticesWhenItIsCutOff(String format) {
        FlowFile whole = merged(format);
        FlowFile cutOff =
                whole.withContent(whole.content().slice(0, whole.content().size() - 3));

        Outcome outcome = assertThatProcessor(UnpackContent.class)
                .given(whole.withContent(new StoredContent(Samples.bytes(whole))))
                .run();

        assertThat(outcome.texts("success")).containsExactly("één", "");
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("filename"))
                .containsExactly("a", "b");
        if (format.startsWith("FlowFile"))
            assertThat(outcome.at("success").getFirst().attribute("long")).hasSize(40_000);
        assertThat(reasonOf(assertThatProcessor(UnpackContent.class), cutOff)).contains("Check that");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TAR", "ZIP", "FlowFile Stream, v3", "FlowFile Stream, v2", "FlowFile Tar, v1"})
    void aDamagedArchiveIsUnpackedOrFailsButNeverSticks(String format) {
        FlowFile whole = merged(format);
        var random = new Random(11);
        var step = assertThatProcessor(UnpackContent.class);
        for (int i = 0; i < 150; i++) {
            byte[] bytes = Samples.bytes(whole).toArray().clone();
            int fromEdge = random.nextInt(Math.min(bytes.length, i % 3 == 0 ? 2000 : 100));
            bytes[i % 2 == 0 ? fromEdge : bytes.length - 1 - fromEdge] = (byte) random.nextInt(256);
            step.given(bytesFile(bytes, "mime.type", requireNonNull(whole.attribute("mime.type"))));
        }

        Outcome outcome = step.run();

        assertThat(outcome.at("original").size() + outcome.at("failure").size()).isEqualTo(150);
    }

    @ParameterizedTest
    @EnumSource(names = {"AES", "ZIP_STANDARD"})
    void opensEncryptedEntries(EncryptionMethod method) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new net.lingala.zip4j.io.outputstream.ZipOutputStream(bytes, "right".toCharArray())) {
            var entry = new ZipParameters();
            entry.setFileNameInZip("a");
            entry.setEncryptFiles(true);
            entry.setEncryptionMethod(method);
            zip.putNextEntry(entry);
            zip.write("secret text".getBytes(UTF_8));
            zip.closeEntry();
        }
        FlowFile archive = bytesFile(bytes.toByteArray());

        assertThat(resultOf(unpack("zip").with("Password", "right"), archive)).isEqualTo("secret text");
        assertThat(reasonOf(unpack("zip"), archive)).isEqualTo("\"a\" is encrypted. Set the Password.");
        assertThat(reasonOf(unpack("zip").with("Password", "mistaken"), archive))
                .doesNotContain("mistaken");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../a", "d/../../a", "..\\a"})
    void refusesANameThatClimbs(String name) throws IOException {
        assertThat(reasonOf(unpack("zip"), bytesFile(zip("fine", "", name, "x"))))
                .contains("\"..\" could lead out of the folder");
    }

    @Test
    void refusesAnArchiveThatExpandsTooFarWhetherOrNotItSaysSo() throws IOException {
        byte[] archive = zip("a", "0".repeat(1000));
        var fields = ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN);
        int sizeInDirectory = new String(archive, ISO_8859_1).indexOf("PK\1\2") + 24;

        fields.putInt(sizeInDirectory, 1 << 30);
        assertThat(reasonOf(unpack("zip"), bytesFile(archive)))
                .contains("expands to more than 100 MB", "raise the Maximum Expansion");
        fields.putInt(sizeInDirectory, 10);
        assertThat(reasonOf(unpack("zip"), bytesFile(archive))).contains("an entry is larger than it says");
    }

    @Test
    void failsAnEntryWithTheWrongChecksum() throws IOException {
        byte[] archive = zip("a", "text");
        archive[new String(archive, ISO_8859_1).indexOf("PK\1\2") + 16]++;

        assertThat(reasonOf(unpack("zip"), bytesFile(archive))).contains("\"a\" fails its checksum");
    }

    @Test
    void passesOnOtherTypesAndFailsWhatHasNoneOrHoldsNothing() throws IOException {
        FlowFile plain = textFile("x", "mime.type", "text/plain");

        assertThatProcessor(UnpackContent.class).given(plain).sendsExactly(to("success", plain));
        assertThat(reasonOf(assertThatProcessor(UnpackContent.class), textFile("x")))
                .startsWith("There is no mime.type attribute");
        assertThat(reasonOf(unpack("zip"), bytesFile(zip("d/", "")))).startsWith("The archive holds no file");
    }
}
