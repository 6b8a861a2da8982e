package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.demo.Charges;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Data far larger than the heap goes through, waits and survives a restart. */
@Tag("slow")
class LargeDataTest {
    static final int LINES = Integer.getInteger("lines", 2_000_000);
    static final List<String> SMALL_HEAP = List.of("-Xmx96m");

    static final String FLOW = """
            steps:
              Read:
                GetFile: {Input Directory: in}
                routes: {success: Split}
              Split:
                SplitText: {Line Split Count: 1}
                routes: {splits: Extract}
                terminate: [original, failure]
              Extract:
                State: %s
                EvaluateJsonPath: {Destination: flowfile-attribute, kind: $.kind}
                routes: {matched: Merge}
                terminate: [unmatched, failure]
              Merge:
                MergeContent: {Correlation Attribute Name: kind, Minimum Number of Entries: 50000, Maximum Number of Entries: 50000, Delimiter Strategy: Text, Demarcator: "\\n", Footer: "\\n"}
                routes: {merged: Name}
                terminate: [original, failure]
              Name:
                UpdateAttribute: {filename: "${uuid}"}
                routes: {success: Write}
              Write:
                PutFile: {Directory: out}
                terminate: [success, failure]
            """;

    @Test
    void aSplitIntoMillionsWaitsInAQueueAndThenDrains(@TempDir Path folder) throws Exception {
        Path input = Files.createDirectories(folder.resolve("in")).resolve("charges.jsonl");
        try (var writer = Files.newBufferedWriter(input)) {
            for (int line = 0; line < LINES; line++) writer.write(Charges.charge(line) + "\n");
        }
        long size = Files.size(input);

        Files.writeString(folder.resolve("flow.yaml"), FLOW.formatted("DISABLED"));
        try (var filling = Launched.start(folder, SMALL_HEAP, "run", "flow.yaml", "--until-idle")) {
            assertThat(filling.status()).isEqualTo(1);
            assertThat(filling.output()).contains(LINES + " FlowFiles wait in", "is disabled");
        }
        assertThat(input).doesNotExist();

        Files.writeString(folder.resolve("flow.yaml"), FLOW.formatted("ENABLED"));
        try (var draining = Launched.start(folder, SMALL_HEAP, "run", "flow.yaml", "--until-idle")) {
            assertThat(draining.status()).as(draining.output()).isZero();
        }
        assertThat(bytesIn(folder.resolve("out"))).isEqualTo(size);
        assertThat(bytesIn(folder.resolve(".millrace/journal"))).isLessThan(40 << 20);
    }

    static long bytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
