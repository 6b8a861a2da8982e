package dev.millrace.processors.file;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.stores.files.Timestamp;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GetFileTest {
    @TempDir
    Path folder;

    private ProcessorAssert getFile() {
        return assertThatProcessor(GetFile.class).with("Input Directory", folder.toString());
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static void age(Path file, Duration age) throws IOException {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(age)));
    }

    private TestFlow flow(boolean stateless, String... properties) {
        ProcessorSpec get = ProcessorSpec.of("Get", "GetFile").with("Input Directory", folder.toString());
        for (int i = 0; i < properties.length; i += 2) get = get.with(properties[i], properties[i + 1]);
        Group group = Group.of(
                "Files",
                get,
                ProcessorSpec.of("Meddle", "Meddler")
                        .with(ProcessorSpec.YIELD, "5 millis")
                        .with(ProcessorSpec.PENALTY, "5 millis"),
                Port.output("out"),
                Connection.of("Get", "Meddle", "success"),
                Connection.of("Meddle", "out", "success"));
        return TestFlow.of(stateless ? group.stateless() : group).withComponents(Meddler.class);
    }

    /** Does to a file, while it is on its way, what its content says. */
    public record Meddler(Settings settings) implements Processor {
        public record Settings() {}

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public void process(List<FlowFile> batch, Output out) throws IOException {
            for (FlowFile file : batch) {
                Path source = Path.of(file.attribute("absolute.path"), file.attribute("filename"));
                switch (Samples.text(file)) {
                    case "grow" -> Files.writeString(source, "n", StandardOpenOption.APPEND);
                    case "swap" -> {
                        Path twin = Files.writeString(source.resolveSibling(".twin"), "twin");
                        Files.setLastModifiedTime(twin, Files.getLastModifiedTime(source));
                        Files.move(twin, source, StandardCopyOption.ATOMIC_MOVE);
                    }
                    case "throw" -> throw new IllegalStateException("a bad file");
                    default -> {}
                }
                out.send(Route.SUCCESS, file);
            }
        }
    }

    @Test
    void takesFilesInNameOrderAndDeletesThem() throws IOException {
        var names = IntStream.range(0, 40).mapToObj("%02d"::formatted).toList();
        for (String name : names.reversed()) write(name, name);

        assertThat(getFile().with("Batch Size", "3").run().texts("success")).isEqualTo(names);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void describesTheFile() throws IOException {
        Path file = write("a/b/empty.txt", "");
        Instant modified = Instant.parse("2026-03-01T13:30:00Z");
        Files.setLastModifiedTime(file, FileTime.from(modified));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        String owner = Files.getOwner(file).getName();
        write("top", "é");

        List<FlowFile> taken = getFile().run().at("success");

        assertThat(taken.getFirst().attributes())
                .containsEntry("filename", "empty.txt")
                .containsEntry("path", "a/b/")
                .containsEntry("absolute.path", folder + "/a/b/")
                .containsEntry("file.permissions", "rw-r-----")
                .containsEntry("file.owner", owner)
                .containsKeys("file.group", "file.creationTime", "file.lastAccessTime");
        String time = taken.getFirst().attribute("file.lastModifiedTime");
        assertThat(time).matches("2026-03-0.T..:..:00[+-]\\d{4}");
        assertThat(Timestamp.parse(time).time().toInstant()).isEqualTo(modified);
        assertThat(taken.getLast().attribute("path")).isEqualTo("/");
    }

    @Test
    void aPathFilterDoesNotSkipTheTopFolder() throws IOException {
        for (String name : List.of("top", "no/x", "no/yes/x", "yes/x")) write(name, name);

        assertThat(getFile().with("Path Filter", ".*yes").run().texts("success"))
                .containsExactly("no/yes/x", "top", "yes/x");
    }

    @Test
    void leavesWhatTheFiltersExclude() throws IOException {
        for (String name : List.of("ok.csv", ".hidden.csv", "other.txt", "sub/deep.csv")) write(name, "12345");
        write("small.csv", "1");
        write("large.csv", "1".repeat(100));
        age(write("old.csv", "12345"), Duration.ofDays(2));

        Outcome outcome = getFile()
                .with("File Filter", ".*\\.csv")
                .with("Recurse Subdirectories", "false")
                .with("Minimum File Size", "2 B")
                .with("Maximum File Size", "99 B")
                .with("Maximum File Age", "1 day")
                .run();

        assertThat(outcome.only("success").attribute("filename")).isEqualTo("ok.csv");
    }

    @Test
    void waitsForAFileThatIsAlmostOldEnoughButNotForOthers() throws IOException {
        age(write("almost", "almost"), Duration.ofHours(1).minusMillis(700));
        Path young = write("young", "young");

        Outcome outcome = getFile()
                .with("Minimum File Age", "1 hour")
                .with("Polling Interval", "1 day")
                .run();

        assertThat(outcome.texts("success")).containsExactly("almost");
        assertThat(young).exists();
    }

    @Test
    void givesAKeptFileOnceInARunUntilIdle() throws IOException {
        Path file = write("a", "a");

        Outcome outcome = getFile()
                .withClock(new TestClock(Instant.now()))
                .with("Keep Source File", "true")
                .run();

        assertThat(outcome.texts("success")).containsExactly("a");
        assertThat(file).exists();
    }

    @Test
    void listsAgainAfterThePollingInterval() throws IOException {
        write("a", "a");
        var clock = new TestClock(Instant.now());
        try (var flow = flow(false, "Polling Interval", "1 min", "Keep Source File", "true")) {
            flow.withOptions(options -> options.withClock(clock)).start();
            flow.await("the first listing", () -> flow.at("out").size() == 1);
            flow.await("the second listing", () -> {
                clock.advance(Duration.ofSeconds(10));
                return flow.at("out").size() > 1;
            });
            assertThat(flow.texts("out")).startsWith("a", "a");
        }
    }

    @ParameterizedTest
    @CsvSource({"grow, grown", "swap, twin"})
    void doesNotDeleteUnreadWhatChangedOnTheWay(String before, String after) throws IOException {
        write("a", before);
        try (var flow = flow(false)) {
            flow.start().finish();

            assertThat(flow.texts("out")).containsExactly(before, after);
            assertThat(flow.bulletins()).singleElement().asString().contains("changed after it was read");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileThatIsRolledBackStaysAndDoesNotBlockOthers() throws IOException {
        Path bad = write("1", "throw");
        for (String name : List.of("2", "3", "4")) write(name, name);
        try (var flow = flow(true, "Batch Size", "2")) {
            flow.start().await("the good files pass", () -> flow.at("out").size() == 3);
            write("5", "5");
            flow.await("a later file passes", () -> flow.at("out").size() == 4);

            assertThat(flow.texts("out")).containsExactlyInAnyOrder("2", "3", "4", "5");
        }
        assertThat(bad).hasContent("throw");
    }

    @Test
    void passesOverLinksThatLeadNowhereOrRoundInACircle() throws IOException {
        write("sub/a", "a");
        Files.createSymbolicLink(folder.resolve("sub/up"), folder);
        Files.createSymbolicLink(folder.resolve("dangling"), folder.resolve("nothing"));

        Outcome outcome = getFile().run();

        assertThat(outcome.texts("success")).containsExactly("a");
        assertThat(outcome.bulletins()).isEmpty();
    }

    @Test
    void aMissingFolderIsNamedAtTheStart() {
        Path missing = folder.resolve("nowhere");

        assertThatThrownBy(() ->
                        getFile().with("Input Directory", missing.toString()).run())
                .hasMessageContaining("The Input Directory " + missing + " does not exist");
    }
}
