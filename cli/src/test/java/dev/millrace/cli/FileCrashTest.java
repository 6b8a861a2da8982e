package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a file flow at random points, with a power cut each time. */
@Tag("slow")
class FileCrashTest {
    static final int FILES = 1500;
    static final int LINES = 20;

    /** The bins are larger than a file, so that data always waits in the journal after its file is deleted. */
    static final String FLOW = """
            steps:
              Read:
                GetFile: {Input Directory: in, Batch Size: 2}
                routes: {success: Split}
              Split:
                SplitText: {Line Split Count: 1}
                routes: {splits: Merge}
                terminate: [original, failure]
              Merge:
                MergeContent: {Minimum Number of Entries: 97, Maximum Number of Entries: 97, Delimiter Strategy: Text, Demarcator: "\\n"}
                routes: {merged: Name}
                terminate: [original, failure]
              Name:
                UpdateAttribute: {filename: "${uuid}"}
                routes: {success: Write}
              Write:
                PutFile: {Directory: out}
                terminate: [success, failure]
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        Files.createDirectories(folder.resolve("out"));
        Path in = Files.createDirectories(folder.resolve("in"));
        for (int file = 0; file < FILES; file++) {
            Files.write(
                    in.resolve("file" + file),
                    IntStream.range(file * LINES, (file + 1) * LINES)
                            .mapToObj(Integer::toString)
                            .toList());
        }
    }

    @Test
    void nothingIsLost() throws Exception {
        crash(10, List.of());
        assertThat(Set.copyOf(finish())).hasSize(FILES * LINES);
    }

    @Test
    void dataIsLostIfTheJournalIsNotSynced() throws Exception {
        crash(3, List.of("-Dmillrace.switches=UNSYNCED"));
        assertThat(Set.copyOf(finish())).hasSizeLessThan(FILES * LINES);
    }

    @Test
    void sigtermRepeatsNothing() throws Exception {
        for (int round = 0; round < 4; round++) {
            try (var running = start(List.of(), 30)) {
                assertThat(running.terminate().status()).isZero();
                assertThat(running.output()).contains("Ran for");
            }
        }
        assertThat(finish()).hasSize(FILES * LINES).doesNotHaveDuplicates();
    }

    void crash(int times, List<String> javaOptions) throws Exception {
        var random = new Random(3);
        for (int round = 0; round < times; round++) {
            try (var running = start(javaOptions, 1 + random.nextInt(60))) {
                LockSupport.parkNanos(random.nextInt(5_000_000));
            }
            PowerCut.cutJournal(folder.resolve(".millrace"));
        }
        assertThat(waiting())
                .as("files left, so that every kill came in mid-flow")
                .isPositive();
    }

    /** Returns once it has taken this many more files. */
    Launched start(List<String> javaOptions, int files) throws Exception {
        int target = waiting() - files;
        var running = Launched.start(folder, javaOptions, "run", "flow.yaml");
        running.await("files being taken", () -> waiting() <= target);
        return running;
    }

    List<String> finish() throws Exception {
        try (var last = Launched.start(folder, List.of(), "run", "flow.yaml", "--until-idle")) {
            assertThat(last.status()).as(last.output()).isZero();
        }
        var lines = new ArrayList<String>();
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            for (Path file : files.toList()) lines.addAll(Files.readAllLines(file));
        }
        return lines;
    }

    int waiting() {
        return folder.resolve("in").toFile().list().length;
    }
}
