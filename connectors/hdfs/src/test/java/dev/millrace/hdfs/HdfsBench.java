package dev.millrace.hdfs;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import dev.millrace.rig.Race;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each side makes a new client in each round. */
class HdfsBench extends WithCluster {
    private interface Job {
        void run(DistributedFileSystem client, String name) throws IOException;
    }

    @ParameterizedTest
    @CsvSource({"100, 4096", "8, 8388608"})
    void putAndFetch(int count, int size) throws Exception {
        var bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        List<String> names =
                IntStream.range(0, count).mapToObj(i -> "file-" + i).toList();
        String files = ", " + new DataSize(size) + " files";
        Race.run(
                "PutHDFS" + files,
                count,
                "files",
                watch -> millrace(
                        watch,
                        "PutHDFS: {CLUSTER, Directory: ROOT, Conflict Resolution Strategy: replace}, terminate: [success, failure]",
                        names,
                        Content.of(bytes),
                        size),
                watch -> bare(watch, names, (client, name) -> {
                    var flags = EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK);
                    try (var out = client.create(
                            hdfs.path("." + name),
                            FsPermission.getFileDefault(),
                            flags,
                            4096,
                            (short) 1,
                            128 << 20,
                            null)) {
                        out.write(bytes);
                    }
                    client.rename(hdfs.path("." + name), hdfs.path(name), Options.Rename.OVERWRITE);
                }));
        assertThat(hdfs.names("")).hasSize(count);
        Race.run(
                "FetchHDFS" + files,
                count,
                "files",
                watch -> millrace(
                        watch,
                        "FetchHDFS: {CLUSTER, HDFS Filename: \"ROOT/${filename}\"}, terminate: [success, failure, comms.failure]",
                        names,
                        Bytes.EMPTY,
                        size),
                watch -> bare(watch, names, (client, name) -> {
                    try (InputStream in = client.open(hdfs.path(name))) {
                        assertThat(in.readNBytes(new byte[size], 0, size)).isEqualTo(size);
                    }
                }));
    }

    private void millrace(Race.Stopwatch watch, String step, List<String> names, Content content, int size)
            throws Exception {
        List<FlowFile> files = names.stream()
                .map(name ->
                        flowFile("filename", name, ListHDFS.LENGTH, "" + size).withContent(content))
                .toList();
        try (TestFlow flow = flow("{inputs: [in], chain: [in, Step], steps: {Step: {" + step + "}}}")
                .start("Step")) {
            flow.feed("in", files).awaitIdle(Duration.ZERO);
            watch.time(() -> {
                flow.engine().startSteps(List.of("Step"));
                flow.finish();
            });
            assertThat(flow.bulletins()).isEmpty();
        }
    }

    private void bare(Race.Stopwatch watch, List<String> names, Job job) throws Exception {
        watch.time(() -> {
            try (var client = (DistributedFileSystem)
                    FileSystem.newInstance(new HadoopSettings(hdfs.siteFile.toString()).load())) {
                for (String name : names) job.run(client, name);
            }
        });
    }
}
