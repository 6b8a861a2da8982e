package dev.millrace.sftp;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PutSFTPTest extends WithHost {
    private static final FlowFile NEW = textFile("new", "filename", "a.txt");

    private ProcessorAssert put() {
        return host.step(PutSFTP.class);
    }

    @Test
    void writesUnderAHiddenNameAndSyncsOnOneConnection() throws IOException {
        Outcome outcome = put().with("Remote Path", "out/${region}/")
                .with("Create Directory", "true")
                .given(NEW.with("region", "eu"), textFile("süß", "filename", "grüße.txt", "region", "eu"))
                .run();
        assertThat(outcome.at("success")).hasSize(2);
        assertThat(host.root.resolve("out/eu/a.txt")).hasContent("new");
        assertThat(host.names("out/eu")).hasSize(2);
        assertThat(host.opened).isNotEmpty().allMatch(name -> name.startsWith(".millrace-"));
        assertThat(host.syncs).hasValue(2);
        assertThat(host.signIns).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({
        "NONE, success, new",
        "REPLACE, success, new",
        "IGNORE, success, old",
        "REJECT, reject, old",
        "FAIL, failure, old"
    })
    void resolvesAConflict(String resolution, String route, String content) throws IOException {
        Path file = host.write("a.txt", "old");
        assertThat(put().with("Conflict Resolution", resolution)
                        .given(NEW)
                        .run()
                        .at(route))
                .hasSize(1);
        assertThat(file).hasContent(content);
        assertThat(host.names("")).containsExactly("a.txt");
    }

    @Test
    void numbersNamesThatAreTaken() throws IOException {
        put().with("Conflict Resolution", "RENAME")
                .given(NEW, textFile("2", "filename", "a.txt"), textFile("3", "filename", "a.txt"))
                .run();
        assertThat(host.names("")).containsExactly("1.a.txt", "2.a.txt", "a.txt");
        assertThat(host.root.resolve("2.a.txt")).hasContent("3");
    }

    @Test
    void replacesOnAServerWithNoExtensions() throws IOException {
        host.offerNoExtensions();
        Path file = host.write("a.txt", "old");
        assertThat(put().given(NEW).run().at("success")).hasSize(1);
        assertThat(file).hasContent("new");
        assertThat(host.syncs).hasValue(0);
    }

    @Test
    void leavesNothingBehindIfTheRenameFails() throws IOException {
        host.write("a.txt/kept", "");
        assertThat(put().given(NEW).run().only("failure").attribute("failure.reason"))
                .contains("Cannot rename");
        assertThat(host.names("")).containsExactly("a.txt");
    }

    @Test
    void attributesCannotLeadOutOfTheFolder() throws IOException {
        Files.createDirectory(host.root.resolve("out"));
        Outcome outcome = put().with("Remote Path", "/out/${dir}")
                .with("Temporary Filename", "${tmp}x")
                .given(
                        textFile("1", "filename", "../a"),
                        textFile("2", "filename", "..\\a"),
                        textFile("3", "filename", "a", "dir", ".."),
                        textFile("4", "filename", "a", "tmp", "../"))
                .run();
        assertThat(outcome.at("failure"))
                .hasSize(4)
                .allMatch(file -> file.attribute("failure.reason").contains(".."));
        assertThat(host.opened).isEmpty();
    }

    @Test
    void saysWhatIsWrongWithAFolder() throws IOException {
        Files.createDirectory(host.root.resolve("secret"));
        Outcome outcome = put().with("Remote Path", "/${dir}")
                .given(NEW.with("dir", "none"), textFile("x", "filename", "b", "dir", "secret"))
                .run();
        assertThat(outcome.at("failure").getFirst().attribute("failure.reason"))
                .contains("There is no folder " + host.address("/none")
                        + ". Create it, or set Create Directory to true.");
        assertThat(outcome.at("failure").getLast().attribute("failure.reason")).contains("Permission denied");
    }

    @Test
    void rejectsWhatIsEmptyUnlessTold() {
        FlowFile empty = flowFile("filename", "done");
        assertThat(put().given(empty).run().at("reject")).hasSize(1);
        put().with("Reject Zero-Byte Files", "false").given(empty).run();
        assertThat(host.root.resolve("done")).isEmptyFile();
    }

    @Test
    void usesTheTemporaryNameAskedForOrNone() {
        put().with("Temporary Filename", "${filename}.part").given(NEW).run();
        put().with("Dot Rename", "false").given(NEW).run();
        assertThat(host.opened).containsExactly("a.txt.part", "a.txt");
    }

    @Test
    void setsPermissionsAndTimeAndWarnsOfWhatItCannot() throws IOException {
        Outcome outcome = put().with("Permissions", "0640")
                .with("Last Modified Time", "2026-03-01T14:30:00+0100")
                .with("Remote Owner", "${owner}")
                .given(NEW.with("owner", "ann"))
                .run();
        Path file = host.root.resolve("a.txt");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(Files.getLastModifiedTime(file).toInstant()).isEqualTo("2026-03-01T13:30:00Z");
        assertThat(outcome.bulletins()).singleElement().asString().contains("without its Remote Owner \"ann\"");
        put().with("Permissions", "all").given(NEW).isRefused("not a permission such as rw-r--r--");
    }

    @Test
    void dataWaitsWhileTheDiskIsFull() {
        host.isFull = true;
        Outcome outcome = put().given(NEW).run();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().getFirst()).contains("Its disk may be full");
        assertThat(host.root).isEmptyDirectory();
    }
}
