package dev.millrace.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Launched;
import java.io.BufferedWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packed program, in which the connector has no Hadoop and none of Millrace's libraries. */
@Tag("slow")
class PackedTest {
    /** Set it to 2048 for files four times the heap. */
    private static final int MEGABYTES = Integer.getInteger("millrace.parquet.megabytes", 8);

    private static final int CELL = 512;
    private static final String FLOW = """
            name: Parquet and back
            services:
              CSV in: {CSVReader: {Schema Access Strategy: csv-header-derived}}
              CSV out: {CSVRecordSetWriter: {Include Header Line: false}}
              Parquet in: {ParquetReader: }
              Parquet out:
                ParquetRecordSetWriter:
                  Compression Type: "#{codec}"
                  Schema Access Strategy: schema-text-property
                  Schema Text: "#{schema}"
            steps:
              Get:
                GetFile: {Input Directory: in}
                routes: {success: Partition}
              Partition:
                PartitionRecord: {Record Reader: CSV in, Record Writer: Parquet out, part: /part}
                routes: {success: Read}
                terminate: [original, failure]
              Read:
                ConvertRecord: {Record Reader: Parquet in, Record Writer: CSV out}
                routes: {success: Name}
                terminate: [failure]
              Name:
                UpdateAttribute: {filename: "${part}"}
                routes: {success: Put}
              Put:
                PutFile: {Directory: out}
                terminate: [success, failure]
            """;

    @ParameterizedTest
    @CsvSource({"SNAPPY,1", "ZSTD,40"})
    void writesAndReadsWithinTheHeap(String codec, int writers, @TempDir Path folder) throws Exception {
        var random = new Random(9);
        var noise = new byte[CELL / 4 * 3];
        long expected = 0;
        try (BufferedWriter csv = Files.newBufferedWriter(
                Files.createDirectory(folder.resolve("in")).resolve("rows.csv"))) {
            csv.write("part,id,text\n");
            for (long id = 0; id < ((long) MEGABYTES << 20) / CELL; id++) {
                random.nextBytes(noise);
                String line =
                        id % writers + "," + id + "," + Base64.getEncoder().encodeToString(noise) + "\n";
                csv.write(line);
                expected += line.hashCode();
            }
        }
        String schema = Conversions.avro(
                "{'name':'part','type':'int'},{'name':'id','type':'long'},{'name':'text','type':'string'}");
        Files.writeString(
                folder.resolve("flow.yaml"), FLOW + "parameters: {codec: %s, schema: '%s'}".formatted(codec, schema));

        try (var millrace = Launched.packed(folder, Map.of(), "run", "flow.yaml", "--until-idle")) {
            assertThat(millrace.status()).as(millrace.output()).isZero();
            assertThat(folder.resolve("out")).as(millrace.output()).exists();
        }
        long found = 0;
        for (int part = 0; part < writers; part++) {
            try (Stream<String> lines = Files.lines(folder.resolve("out/" + part))) {
                found += lines.mapToLong(line -> (line + "\n").hashCode()).sum();
            }
        }
        assertThat(found).isEqualTo(expected);
    }
}
