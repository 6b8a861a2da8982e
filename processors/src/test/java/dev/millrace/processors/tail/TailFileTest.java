package dev.millrace.processors.tail;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TailFileTest {
    @TempDir
    Path folder;

    private Path append(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private ProcessorSpec step(String... properties) {
        return Flows.step("TailFile", properties).with("Files to Tail", folder + "/app.log");
    }

    private TestFlow tail(String... properties) {
        return TestFlow.of(Flows.exits(Group.of("Test", step(properties)), "TailFile", "success"));
    }

    /** Starts the flow, lets it read and stops it. Returns all that it has ever read. */
    private static List<String> look(TestFlow flow) {
        flow.start().finish().stop();
        return flow.texts("success");
    }

    @Test
    void sendsWholeLinesAndGoesOnAfterARestart() throws IOException {
        append("app.log", "é\r\nhal");
        try (var flow = tail()) {
            look(flow);
            append("app.log", "f\nnext\r");
            assertThat(look(flow)).containsExactly("é\r\n", "half\n");
            assertThat(flow.at("success").getLast().attributes())
                    .containsEntry("filename", "app.4-9.log")
                    .containsEntry("mime.type", "text/plain")
                    .containsEntry("tailfile.original.path", folder + "/app.log");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "UTF-8"})
    void cutsWideTextAtWholeCharacters(String name) throws IOException {
        Charset charset = Charset.forName(name);
        // The code units of these two letters hold the bytes of a line feed and a carriage return.
        byte[] text = "\uFEFF1 上\r\n more\r\n2 不上\r\n3 上".getBytes(charset);
        Path log = Files.write(folder.resolve("app.log"), Arrays.copyOf(text, text.length - 1));
        try (var flow = tail("Line Start Pattern", "\\d ", "Reread on NUL Encountered", "true")) {
            look(flow);
            Files.write(log, new byte[] {text[text.length - 1]}, StandardOpenOption.APPEND);
            Files.writeString(log, "\n", charset, StandardOpenOption.APPEND);
            look(flow);
            assertThat(flow.at("success"))
                    .map(file -> new String(file.content().bytes().toArray(), charset).replace("\uFEFF", ""))
                    .containsExactly("1 上\r\n more\r\n", "2 不上\r\n");
        }
    }

    @Test
    void finishesARenamedFileWithNoPattern() throws IOException {
        Path log = append("app.log", "a\n");
        try (var flow = tail()) {
            look(flow);
            Files.move(log, folder.resolve("old"));
            append("old", "b\nc");
            assertThat(look(flow)).containsExactly("a\n", "b\n");
            append("app.log", "a\nd\n");
            assertThat(look(flow)).containsExactly("a\n", "b\n", "c", "a\nd\n");
            assertThat(flow.at("success"))
                    .extracting(file -> file.attribute("filename"))
                    .containsExactly("app.0-2.log", "old.2-4", "old", "app.0-4.log");
        }
    }

    @Test
    void followsSeveralRotationsByCopying() throws IOException {
        Path log = append("app.log", "a\n");
        try (var flow = tail("Rolling Filename Pattern", "${filename}.log.*")) {
            look(flow);
            append("app.log.2", "a\nb\n");
            Files.setLastModifiedTime(
                    append("app.log.1", "c\n"), FileTime.from(Instant.now().plusSeconds(5)));
            Files.writeString(log, "d\nand more\n");
            assertThat(look(flow)).containsExactly("a\n", "b\n", "c\n", "d\nand more\n");
            assertThat(flow.bulletins()).isEmpty();
        }
    }

    @Test
    void startsAnewAndSaysSoWhenTheFileIsCutShort() throws IOException {
        Path log = append("app.log", "first\n");
        try (var flow = tail()) {
            look(flow);
            Files.writeString(log, "other and longer\n");
            assertThat(look(flow)).containsExactly("first\n", "other and longer\n");
            assertThat(flow.bulletins()).singleElement().asString().contains("was cut short or replaced");
        }
    }

    @Test
    void startsWhereItIsAskedTo() throws IOException {
        append("app.log.1", "old\n");
        append("app.log", "a\n");
        try (var now = tail("Initial Start Position", "Current Time");
                var all =
                        tail("Initial Start Position", "Beginning of Time", "Rolling Filename Pattern", "app.log.?")) {
            assertThat(look(all)).containsExactly("old\n", "a\n");
            look(now);
            append("app.log", "b\n");
            assertThat(look(now)).containsExactly("b\n");
        }
    }

    @Test
    void holdsBackAnUnfinishedMessageAndWhatFollowsANul() throws IOException {
        append("app.log", "1 a\n at x\n2 b\n at y\n3 \0\n4 d\n");
        try (var flow = tail("Line Start Pattern", "\\d ", "Reread on NUL Encountered", "true")) {
            assertThat(look(flow)).containsExactly("1 a\n at x\n");
        }
    }

    @Test
    void followsAllFilesThatMatch() throws IOException {
        append("a.log", "a\n");
        append("b.log", "b\n");
        append("c.txt", "c\n");
        Outcome outcome = assertThatProcessor(TailFile.class)
                .with("tail-mode", "Multiple files")
                .with("tail-base-directory", folder.toString())
                .with("File to Tail", ".*\\.log")
                .run();
        assertThat(outcome.texts("success")).containsExactly("a\n", "b\n");
    }

    @Test
    void readsAgainAfterARollback() throws IOException {
        append("app.log", "a\n");
        try (var flow = Flows.rollingBackOnce(Group.of("Test", step()), "TailFile", "success")) {
            assertThat(flow.start().finish().texts("out")).containsExactly("a\n");
        }
    }
}
