package dev.millrace.processors.file;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PutFileTest {
    @TempDir
    Path folder;

    private ProcessorAssert putFile() {
        return assertThatProcessor(PutFile.class).with("Directory", folder.toString());
    }

    private static FlowFile named(String filename, String text) {
        return textFile(text, "filename", filename);
    }

    private static String reason(Outcome outcome) {
        return outcome.only("failure").attribute(Output.FAILURE_REASON);
    }

    private List<String> tree() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void writesManyFilesIntoNewFoldersAndLeavesNothingElse() throws IOException {
        FlowFile[] files = IntStream.range(0, 300)
                .mapToObj(n -> named("f" + n, "é".repeat(n)).with("part", "p" + n % 7))
                .toArray(FlowFile[]::new);

        putFile().with("Directory", folder + "/out/${part}").given(files).sendsExactly(to("success", files));

        assertThat(tree()).hasSize(300);
        assertThat(folder.resolve("out/p0/f0")).isEmptyFile();
        assertThat(folder.resolve("out/p5/f299")).content(UTF_8).isEqualTo("é".repeat(299));
    }

    @Test
    void writesContentOfSeveralMegabytes() {
        var bytes = new byte[3_000_001];
        new Random(1).nextBytes(bytes);

        putFile().given(named("large", "").withContent(Content.of(bytes))).run();

        assertThat(folder.resolve("large")).hasBinaryContent(bytes);
    }

    @ParameterizedTest
    @CsvSource({"fail, 1, old, first", "ignore, 3, old, first", "replace, 3, new, second"})
    void resolvesConflictsOnDiskAndWithinABatch(String strategy, int successes, String inOld, String inTwice)
            throws IOException {
        Files.writeString(folder.resolve("old"), "old");

        Outcome outcome = putFile()
                .with("Conflict Resolution Strategy", strategy)
                .given(named("old", "new"), named("twice", "first"), named("twice", "second"))
                .run();

        assertThat(outcome.at("success")).hasSize(successes);
        assertThat(outcome.at("failure"))
                .hasSize(3 - successes)
                .allSatisfy(file ->
                        assertThat(file.attribute(Output.FAILURE_REASON)).contains("already exists"));
        assertThat(folder.resolve("old")).hasContent(inOld);
        assertThat(folder.resolve("twice")).hasContent(inTwice);
        assertThat(tree()).containsExactly("old", "twice");
    }

    @Test
    void aFilenameCannotLeadOutOfTheFolder() throws IOException {
        var names = List.of("../up", "sub/../../up", folder + "/absolute", "sub/name", "..", ".", "", "name/", "nul\0");

        Outcome outcome = putFile()
                .with("Directory", folder + "/in")
                .given(names.stream().map(name -> named(name, "x")).toArray(FlowFile[]::new))
                .run();

        assertThat(outcome.at("failure"))
                .hasSameSizeAs(names)
                .allSatisfy(file ->
                        assertThat(file.attribute(Output.FAILURE_REASON)).startsWith("The filename attribute is"));
        assertThat(tree()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "${dir}                        | ../up",
                "../b/${dir}                   | x/../../up",
                "${dir}${dir}                  | .",
                "${dir:urlDecode()}            | %2E%2E",
                "${dir:replaceEmpty('../own')} | ../up"
            })
    void anAttributeCannotClimb(String directory, String value) throws IOException {
        Outcome outcome = putFile()
                .with("Directory", folder + "/a/" + directory)
                .given(named("f", "x").with("dir", value))
                .run();

        assertThat(reason(outcome)).contains("an attribute brings in \"..\"");
        assertThat(tree()).isEmpty();
    }

    @Test
    void theAuthorMayClimb() throws IOException {
        Files.createDirectory(folder.resolve("a"));

        putFile()
                .with("Directory", folder + "/a/../${dir}")
                .given(named("f", "x").with("dir", "b..c"))
                .run();

        assertThat(tree()).containsExactly("b..c/f");
    }

    @Test
    void anEmptyDirectoryDoesNotMeanTheWorkingFolder() {
        assertThat(reason(putFile()
                        .with("Directory", "${unset}")
                        .given(named("f", "x"))
                        .run()))
                .startsWith("Directory is empty");
    }

    @Test
    void failsWhereTheFolderIsMissingOrAFileIsInItsWay() throws IOException {
        Files.writeString(folder.resolve("file"), "");
        var missing = putFile().with("Directory", folder + "/new").with("Create Missing Directories", "false");
        var blocked = putFile().with("Directory", folder + "/file/new");

        assertThat(reason(missing.given(named("f", "x")).run())).contains("does not exist. Create it");
        assertThat(reason(blocked.given(named("f", "x")).run())).contains("A file is in the way");
    }

    @Test
    void countsTheFilesOfTheSameBatchTowardsTheMaximum() throws IOException {
        Outcome outcome = putFile()
                .with("Maximum File Count", "2")
                .with("Conflict Resolution Strategy", "replace")
                .given(named("a", "1"), named("b", "2"), named("c", "3"), named("a", "4"))
                .run();

        assertThat(outcome.texts("success")).containsExactly("1", "2", "4");
        assertThat(reason(outcome)).contains("Maximum File Count of 2");
        assertThat(tree()).containsExactly("a", "b");
    }

    @Test
    void setsTimeAndPermissionsAndWarnsOfWhatItCannotSet() throws IOException {
        Outcome outcome = putFile()
                .with("Directory", folder + "/new")
                .with("Last Modified Time", "2020-02-03T04:05:06+0100")
                .with("Permissions", "${mode}")
                .with("Owner", "no such user")
                .given(named("f", "x").with("mode", "600"))
                .run();

        Path file = folder.resolve("new/f");
        assertThat(Files.getLastModifiedTime(file).toInstant()).isEqualTo("2020-02-03T03:05:06Z");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
                .isEqualTo("rwx------");
        assertThat(outcome.bulletins())
                .anyMatch(text -> text.contains("Owner to \"no such user\": No user or group has that name"));
    }

    @Test
    void refusesPermissionsThatAreNone() {
        putFile().with("Permissions", "rwx").given().isRefused("\"rwx\" is not a permission");
    }

    @Test
    void aFullDiskKeepsTheWholeBatchWaiting() throws IOException {
        Outcome outcome = putFile()
                .given(named("a", "fits"), named("b", "").withContent(new FillsTheDisk(folder)))
                .run();

        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.bulletins()).anyMatch(text -> text.contains("No space left on device"));
        assertThat(outcome.texts("success")).hasSameSizeAs(tree());
    }

    @Test
    void clearsAwayItsOwnLeftoversOnly() throws IOException {
        Group group = Group.of(
                "Files",
                Port.input("in"),
                ProcessorSpec.of("Put", "PutFile")
                        .with("Directory", folder.toString())
                        .terminating("success", "failure"),
                Connection.of("in", "Put"));
        var seen = new NotesTemporaryNames(folder, new CopyOnWriteArrayList<>());
        try (var flow = TestFlow.of(group)) {
            flow.feed("in", named("a", "").withContent(seen)).start().finish();
            Files.writeString(folder.resolve(seen.names().getFirst().replaceFirst("-\\w+-\\d+$", "-crashed-1")), "");
            Files.writeString(folder.resolve(".millrace-other-step-crashed-1"), "");

            flow.start().feed("in", named("b", "")).finish();
        }
        assertThat(tree()).containsExactly(".millrace-other-step-crashed-1", "a", "b");
    }

    /** One byte, which a test can watch being written. */
    private interface Watched extends Content {
        Bytes BYTE = Bytes.of(new byte[1]);

        void whileStaged(List<String> temporaryNames) throws IOException;

        Path folder();

        @Override
        default void writeTo(OutputStream target) throws IOException {
            try (Stream<Path> files = Files.list(folder())) {
                var names = files.map(file -> file.getFileName().toString())
                        .filter(TemporaryNames::isTemporary)
                        .toList();
                if (!names.isEmpty()) whileStaged(names);
            }
            BYTE.writeTo(target);
        }

        @Override
        default long size() {
            return 1;
        }

        @Override
        default boolean inMemory() {
            return true;
        }

        @Override
        default InputStream open() {
            return BYTE.open();
        }

        @Override
        default Bytes bytes() {
            return BYTE;
        }

        @Override
        default Content slice(long offset, long length) {
            return this;
        }
    }

    private record FillsTheDisk(Path folder) implements Watched {
        @Override
        public void whileStaged(List<String> temporaryNames) throws IOException {
            throw new IOException("No space left on device");
        }
    }

    private record NotesTemporaryNames(Path folder, List<String> names) implements Watched {
        @Override
        public void whileStaged(List<String> temporaryNames) {
            names.addAll(temporaryNames);
        }
    }
}
