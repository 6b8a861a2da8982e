package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.rig.Launched;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fills the disk under a running flow to its last byte. The disk is a small tmpfs, which only root can mount. */
@Tag("slow")
class FullDiskTest {
    static final int FILES = 600;
    static final int LINES = 20;

    @TempDir
    Path folder;

    Path disk;
    boolean mounted;

    @BeforeEach
    void mount() throws Exception {
        disk = Files.createDirectory(folder.resolve("disk"));
        mounted = shell("mount -t tmpfs -o size=32m tmpfs disk");
        assumeTrue(mounted, "This user cannot mount a tmpfs.");
        Files.writeString(
                folder.resolve("flow.yaml"), FileCrashTest.FLOW.replace("Directory: out", "Directory: disk/out"));
        Files.createDirectory(folder.resolve("in"));
        Files.createDirectory(disk.resolve("out"));
    }

    @AfterEach
    void unmount() throws Exception {
        if (mounted) assertThat(shell("umount disk")).isTrue();
    }

    @Test
    void theFlowWaitsForRoomAndThenGoesOn() throws Exception {
        feed(0, FILES);
        try (Launched running = run()) {
            for (int round = 1; round <= 3; round++) {
                int left = FILES - round * FILES / 6;
                running.await("files being taken", () -> waiting() <= left);
                fill();
                running.await("the pause", () -> running.output().contains("is nearly full"));
                Thread.sleep(500);
                free();
            }
            running.await("the last file", () -> waiting() == 0);
            assertThat(running.terminate().status()).as(running.output()).isZero();
        }
        // If the disk fills between a batch's output and its commit, that batch is written again.
        assertThat(Set.copyOf(finish())).hasSize(FILES * LINES);
    }

    @Test
    void aKillAndAStartOnTheFullDiskLoseNothing() throws Exception {
        feed(0, FILES);
        try (Launched running = run()) {
            running.await("files being taken", () -> waiting() <= FILES - 50);
            fill();
            running.await("the pause", () -> running.output().contains("is nearly full"));
        }
        fill();
        try (Launched again = run("--until-idle")) {
            assertThat(again.status()).as(again.output()).isNotZero();
            assertThat(again.output()).contains("is nearly full", "No space left on device");
        }
        free();
        assertThat(Set.copyOf(finish())).hasSize(FILES * LINES);
    }

    @Test
    void aFileThatIsLargerThanTheRoomStaysWhereItIs() throws Exception {
        List<String> lines = IntStream.range(0, 8000)
                .mapToObj(line -> line + "x".repeat(1000))
                .toList();
        Files.write(folder.resolve("in/large"), lines);
        Files.write(disk.resolve("filler"), new byte[27 << 20]);
        try (Launched running = run()) {
            running.await("the failure", () -> running.output().contains("No space left on device"));
            assertThat(waiting()).isOne();
            free();
            running.await("the file being taken", () -> waiting() == 0);
            assertThat(running.terminate().status()).as(running.output()).isZero();
        }
        assertThat(Set.copyOf(finish())).isEqualTo(Set.copyOf(lines));
    }

    void fill() {
        assertThatIOException().isThrownBy(() -> {
            try (OutputStream filler = Files.newOutputStream(
                    disk.resolve("filler"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                while (true) filler.write(new byte[1 << 16]);
            }
        });
    }

    void free() throws IOException {
        Files.delete(disk.resolve("filler"));
    }

    void feed(int from, int to) throws IOException {
        for (int file = from; file < to; file++) {
            Files.write(
                    folder.resolve("in/file" + file),
                    IntStream.range(file * LINES, (file + 1) * LINES)
                            .mapToObj(Integer::toString)
                            .toList());
        }
    }

    Launched run(String... options) throws IOException {
        return Launched.start(
                folder,
                List.of("-Xmx96m"),
                Stream.concat(Stream.of("run", "flow.yaml", "--data", "disk/data"), Stream.of(options))
                        .toArray(String[]::new));
    }

    List<String> finish() throws Exception {
        try (Launched last = run("--until-idle")) {
            assertThat(last.status()).as(last.output()).isZero();
        }
        var lines = new ArrayList<String>();
        try (Stream<Path> files = Files.list(disk.resolve("out"))) {
            for (Path file : files.toList()) lines.addAll(Files.readAllLines(file));
        }
        return lines;
    }

    int waiting() {
        return folder.resolve("in").toFile().list().length;
    }

    boolean shell(String command) throws Exception {
        return new ProcessBuilder("sh", "-c", command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor()
                == 0;
    }
}
