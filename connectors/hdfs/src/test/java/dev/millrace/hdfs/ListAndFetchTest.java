package dev.millrace.hdfs;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListAndFetchTest extends WithCluster {
    private ProcessorAssert list() {
        return hdfs.step(ListHDFS.class).with("Directory", hdfs.root);
    }

    private static List<String> names(ProcessorAssert step) {
        return step.run().at("success").stream()
                .map(file -> file.attribute("filename"))
                .sorted()
                .toList();
    }

    @Test
    void fetchesWhatWasListed() throws IOException {
        hdfs.write("100% sure/grüße [1].txt", "abc");
        FlowFile listed = list().run().only("success");
        assertThat(listed.attributes())
                .containsAllEntriesOf(Map.of(
                        "path",
                        hdfs.root + "/100% sure",
                        "hdfs.length",
                        "3",
                        "hdfs.replication",
                        "1",
                        "hdfs.permissions",
                        "rw-r--r--"))
                .containsKeys("hdfs.owner", "hdfs.group", "hdfs.lastModified");
        FlowFile fetched = hdfs.step(FetchHDFS.class).given(listed).run().only("success");
        assertThat(Samples.text(fetched)).isEqualTo("abc");
        assertThat(fetched.attribute("hadoop.file.url")).isEqualTo(hdfs.address("100% sure/grüße [1].txt"));
        assertThat(list().withService("record-writer", JsonRecordSetWriter.class)
                        .run()
                        .texts("success")
                        .getFirst())
                .contains(
                        "\"size\":3", "\"replication\":1,\"symLink\":false,\"encrypted\":false,\"erasureCoded\":false");
    }

    @Test
    void filters() throws IOException {
        for (String name : List.of("a", ".b", "c._COPYING_", ".hidden/d", "sub/e", ".millrace-1")) hdfs.write(name, "");
        assertThat(names(list())).containsExactly("a", "e");
        assertThat(names(list().with("Recurse Subdirectories", "false").with("File Filter", ".*")))
                .containsExactly(".b", "a");
        assertThat(names(list().with("File Filter Mode", "Files Only"))).containsExactly("a", "d", "e");
        assertThat(names(list().with("File Filter Mode", "Full Path").with("File Filter", "hdfs://.*/sub/.*")))
                .containsExactly("e");
        assertThat(names(list().with("minimum-file-age", "1 hour"))).isEmpty();
        list().with("Minimum File Age", "2 min")
                .with("Maximum File Age", "1 min")
                .isRefused("nothing would be listed");
    }

    @Test
    void listsAFileThatIsMovedInWithAnOldTime() throws IOException {
        hdfs.write("old", "1");
        hdfs.write("in/new", "2");
        try (TestFlow flow = flow(
                "{outputs: [out], chain: [List, out], steps: {List: {ListHDFS: {CLUSTER, Directory: ROOT/in}}}}")) {
            flow.start().finish().stop();
            hdfs.files.rename(hdfs.path("old"), hdfs.path("in/old"));
            assertThat(flow.start().finish().at("out"))
                    .extracting(file -> file.attribute("filename"))
                    .containsExactly("new", "old");
        }
    }

    @Test
    void sortsFailures() throws IOException {
        hdfs.write("plain.gz", "not compressed");
        hdfs.write("plain.bz2", "not compressed");
        hdfs.write("plain.snappy", "not compressed");
        hdfs.write("plain.lz4", "not compressed");
        FlowFile[] files = Stream.of("none", "a:b", "../x", "", "plain.gz", "plain.bz2", "plain.snappy", "plain.lz4")
                .map(name -> flowFile("path", hdfs.root, "filename", name))
                .toArray(FlowFile[]::new);
        Outcome outcome = hdfs.step(FetchHDFS.class)
                .with("Compression Codec", "AUTOMATIC")
                .given(files)
                .run();
        assertThat(outcome.at("failure")).hasSize(4);
        assertThat(outcome.at("failure").getFirst().attribute("hdfs.failure.reason"))
                .contains(hdfs.address("none"), "does not exist");
        assertThat(outcome.at("comms.failure"))
                .hasSize(4)
                .allMatch(file -> file.attribute("failure.reason").contains("Cannot decompress"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DEFAULT", "BZIP", "GZIP", "LZ4", "SNAPPY"})
    void aCompressedFileThatIsCutShortIsNotPassedOn(String codec) throws IOException {
        String text = IntStream.range(0, 60_000).mapToObj(i -> i + ",row\n").collect(Collectors.joining());
        String name = hdfs.step(PutHDFS.class)
                .with("Directory", hdfs.root)
                .with("Compression Codec", codec)
                .given(textFile(text))
                .run()
                .only("success")
                .attribute("filename");
        byte[] whole = hdfs.bytes(name);
        try (OutputStream out = hdfs.create(name)) {
            out.write(whole, 0, whole.length * 3 / 4);
        }
        Outcome outcome = hdfs.step(FetchHDFS.class)
                .with("Compression Codec", codec)
                .given(flowFile("path", hdfs.root, "filename", name))
                .run();
        assertThat(outcome.at("comms.failure")).hasSize(1);
    }
}
