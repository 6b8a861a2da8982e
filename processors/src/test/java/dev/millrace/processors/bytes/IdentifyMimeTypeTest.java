package dev.millrace.processors.bytes;

import static dev.millrace.processors.Checks.bytesFile;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentifyMimeTypeTest {
    private static final String CUSTOM = """
            <mime-info><mime-type type="custom/abcd">
              <magic priority="50"><match value="abcd" type="string" offset="0"/></magic><glob pattern="*.abcd"/>
            </mime-type></mime-info>""";

    private static List<String> findings(ProcessorAssert step, FlowFile... files) {
        return step.given(files).run().at("success").stream()
                .map(file -> file.attribute("mime.type") + " " + file.attribute("mime.extension") + " "
                        + file.attribute("mime.charset"))
                .toList();
    }

    @Test
    void goesByTheBytesAndThenByTheName() {
        assertThat(findings(
                        assertThatProcessor(IdentifyMimeType.class),
                        textFile("%PDF-1.4\n", "filename", "a.txt"),
                        textFile("{}", "filename", "a.json"),
                        textFile("héllo wörld 日本語"),
                        bytesFile(new byte[] {0x1F, (byte) 0x8B, 8}),
                        textFile("NiFiFF3\0\0"),
                        textFile("")))
                .containsExactly(
                        "application/pdf .pdf null",
                        "application/json .json null",
                        "text/plain .txt UTF-8",
                        "application/gzip .gz null",
                        "application/flowfile-v3  null",
                        "application/octet-stream .bin null");
    }

    @Test
    void findsASignatureLateInShortAndInLongContent() {
        String part = "word/_rels/document.xml.rels";

        assertThat(findings(
                        assertThatProcessor(IdentifyMimeType.class),
                        textFile("PK\3\4" + "-".repeat(1020 - part.length()) + part),
                        textFile("PK\3\4" + "-".repeat(3000) + part)))
                .hasSize(2)
                .allMatch(found -> found.contains(" .docx "));
    }

    @Test
    void aCustomFileWithNoStrategyReplacesTheBuiltInTypes(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("types.xml"), CUSTOM);

        assertThat(findings(
                        assertThatProcessor(IdentifyMimeType.class).with("config-file", file.toString()),
                        textFile("abcdef"),
                        textFile("%PDF-\0\1")))
                .containsExactly("custom/abcd .abcd null", "application/octet-stream  null");
    }

    @Test
    void refusesAStrategyWithNothingToRead() {
        var step = assertThatProcessor(IdentifyMimeType.class).with("Config Strategy", "Merge");

        step.isRefused("The Config Strategy needs one");
        step.with("Custom MIME Configuration", "http://127.0.0.1/types.xml").isRefused("does not fetch it from a URL");
    }
}
