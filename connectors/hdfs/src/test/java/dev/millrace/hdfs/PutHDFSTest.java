package dev.millrace.hdfs;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.fs.permission.AclEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PutHDFSTest extends WithCluster {
    private static final FlowFile NEW = textFile("new", "filename", "a.txt");

    private ProcessorAssert put() {
        return hdfs.step(PutHDFS.class).with("Directory", hdfs.root + "/${dir}");
    }

    @Test
    void writesAndDescribes() throws IOException {
        Outcome outcome = put().with("Block Size", "2 MB")
                .with("Replication", "2")
                .with("Permissions Umask", "027")
                .with("Remote Owner", "ann")
                .with("Remote Group", "${dir}")
                .given(NEW.with("dir", "eu"), flowFile("filename", "_SUCCESS", "dir", "eu"))
                .run();
        assertThat(outcome.at("success").getFirst().attributes())
                .containsAllEntriesOf(Map.of(
                        "absolute.hdfs.path",
                        hdfs.root + "/eu",
                        "hadoop.file.url",
                        hdfs.address("eu/a.txt"),
                        "target.dir.created",
                        "true"));
        assertThat(outcome.at("success").getLast().attribute("target.dir.created"))
                .isEqualTo("false");
        assertThat(hdfs.names("eu")).containsExactly("_SUCCESS", "a.txt");
        assertThat(hdfs.text("eu/a.txt")).isEqualTo("new");
        FileStatus file = hdfs.files.getFileStatus(hdfs.path("eu/a.txt"));
        assertThat(List.of(
                        file.getBlockSize(),
                        file.getReplication(),
                        file.getPermission(),
                        file.getOwner(),
                        file.getGroup()))
                .hasToString("[2097152, 2, rw-r-----, ann, eu]");
    }

    @ParameterizedTest
    @CsvSource({"replace, success, new", "ignore, success, old", "fail, failure, old", "append, success, oldnew"})
    void resolvesAConflict(String resolution, String route, String content) throws IOException {
        for (String strategy : List.of("writeAndRename", "simpleWrite")) {
            hdfs.write("a.txt", "old");
            assertThat(put().with("Conflict Resolution Strategy", resolution)
                            .with("writing-strategy", strategy)
                            .given(NEW)
                            .run()
                            .at(route))
                    .hasSize(1);
            assertThat(hdfs.text("a.txt")).isEqualTo(content);
            assertThat(hdfs.names("")).containsExactly("a.txt");
        }
    }

    @ParameterizedTest
    @CsvSource({"DEFAULT, deflate", "BZIP, bz2", "GZIP, gz", "LZ4, lz4", "SNAPPY, snappy"})
    void compressesWhatFetchDecompresses(String codec, String extension) throws IOException {
        String text = IntStream.range(0, 60_000).mapToObj(i -> i + ",row\n").collect(Collectors.joining());
        FlowFile written = put().with("Compression Codec", codec)
                .given(textFile(text, "filename", "a.csv"))
                .run()
                .only("success");
        assertThat(written.attribute("filename")).isEqualTo("a.csv." + extension);
        assertThat(hdfs.bytes("a.csv." + extension).length).isLessThan(text.length());
        Outcome read = hdfs.step(FetchHDFS.class)
                .with("HDFS Filename", "${hadoop.file.url}")
                .with("Compression Codec", "AUTOMATIC")
                .given(written)
                .run();
        assertThat(read.texts("success")).containsExactly(text);
        assertThat(read.only("success").attribute("filename")).isEqualTo("a.csv");
    }

    @Test
    void appendsAvroOfTheSameSchemaOnly() throws IOException {
        FlowFile cut = avro("long", 9L);
        Outcome outcome = put().with("Conflict Resolution Strategy", "append")
                .with("Append Mode", "AVRO")
                .given(
                        avro("long", 1L),
                        avro("int", 2),
                        NEW,
                        cut.withContent(cut.content().slice(0, cut.content().size() - 5)),
                        avro("long", 3L))
                .run();
        assertThat(outcome.at("failure")).hasSize(3);
        assertThat(outcome.at("success")).hasSize(2);
        assertThat(outcome.at("failure").getFirst().attribute("failure.reason")).contains("has another Avro schema");
        try (var records = new DataFileStream<>(hdfs.open("a.txt"), new GenericDatumReader<>())) {
            assertThat(records.iterator()).toIterable().containsExactly(1L, 3L);
        }
    }

    @Test
    void badNamesFailAndLeaveNothing() throws IOException {
        hdfs.write("folder/file", "x");
        Outcome outcome = put().with("Conflict Resolution Strategy", "replace")
                .given(
                        named("../a", ""),
                        named("a", ".."),
                        named("a:b", ""),
                        named("x".repeat(300), ""),
                        named("folder", ""),
                        named("a", "folder/file"),
                        named("a", "folder/file/below"))
                .run();
        assertThat(outcome.at("failure")).hasSize(7);
        assertThat(hdfs.names("")).containsExactly("folder");
    }

    @Test
    void theConfigurationAloneNamesTheCluster() throws IOException {
        Outcome outcome =
                put().with("Directory", "file://" + hdfs.root).given(NEW).run();
        assertThat(outcome.bulletins()).singleElement().asString().contains("file:// is ignored in paths");
        assertThat(hdfs.text("a.txt")).isEqualTo("new");
    }

    @Test
    void aUmaskThatWouldBeIgnoredFails() throws IOException {
        hdfs.files.modifyAclEntries(hdfs.path(""), AclEntry.parseAclSpec("default:user:ann:rwx", true));
        assertThat(put().with("Permissions Umask", "077")
                        .given(NEW)
                        .run()
                        .only("failure")
                        .attribute("failure.reason"))
                .contains("has a default ACL");
    }

    @Test
    void dataWaitsOutSafeMode() throws IOException {
        hdfs.files.setSafeMode(SafeModeAction.ENTER);
        try (TestFlow flow = flow(
                "{inputs: [in], chain: [in, Put], steps: {Put: {PutHDFS: {CLUSTER, Directory: ROOT}, terminate: [success, failure]}}}")) {
            try {
                flow.feed("in", NEW)
                        .start()
                        .await("the bulletin", () -> flow.bulletins().toString().contains("safe mode"));
            } finally {
                hdfs.files.setSafeMode(SafeModeAction.LEAVE);
            }
            flow.finish();
        }
        assertThat(hdfs.text("a.txt")).isEqualTo("new");
    }

    @Test
    void dataWaitsOutAQuota() throws IOException {
        hdfs.files.setQuota(hdfs.path(""), 100, 1000);
        Outcome outcome = put().given(NEW).run();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().getFirst()).contains("quota");
        assertThat(hdfs.names("")).isEmpty();
    }

    private static FlowFile named(String name, String folder) {
        return textFile("x", "filename", name, "dir", folder);
    }

    private static FlowFile avro(String type, Object value) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(new org.apache.avro.Schema.Parser().parse('"' + type + '"'), bytes)
                    .append(value);
        }
        return flowFile("filename", "a.txt").withContent(Content.of(bytes.toByteArray()));
    }
}
