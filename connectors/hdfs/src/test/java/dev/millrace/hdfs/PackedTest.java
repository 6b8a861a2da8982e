package dev.millrace.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.FileTrials;
import dev.millrace.rig.Large;
import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.EnumSetWritable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PackedTest extends WithCluster {
    private FileTrials copying() throws IOException {
        return new FileTrials(hdfs, folder, hdfs.flow("""
                chain: [List, Fetch, Put]
                steps:
                  List:
                    ListHDFS: {CLUSTER, Directory: ROOT/in}
                  Fetch:
                    FetchHDFS: {CLUSTER}
                    terminate: [failure, comms.failure]
                  Put:
                    PutHDFS: {CLUSTER, Directory: ROOT/out}
                    terminate: [success, failure]
                """));
    }

    @AfterEach
    void makeRoom() throws IOException {
        hdfs.files.delete(hdfs.path(""), true);
    }

    @Test
    void losesNothingWhenKilled() throws Exception {
        copying().copyThroughKills();
    }

    @Test
    void losesNothingWhenTheClusterRestarts() throws Exception {
        copying().copyThroughOutages();
    }

    @Test
    void copiesAFileLargerThanTheHeap() throws Exception {
        copying().copy(Large.BYTES);
    }

    @Test
    void findsItsCodecsInItsOwnClassLoader() throws Exception {
        hdfs.write("a.txt", "hello");
        new FileTrials(hdfs, folder, hdfs.flow("""
                chain: [List, Fetch, Snappy, Unpack, Lz4, Unpack again, Put]
                steps:
                  List: {ListHDFS: {CLUSTER, Directory: ROOT, Recurse Subdirectories: false}}
                  Fetch: {FetchHDFS: {CLUSTER}, terminate: [failure, comms.failure]}
                  Snappy: {PutHDFS: {CLUSTER, Directory: ROOT/packed, Compression Codec: SNAPPY}, terminate: [failure]}
                  Unpack: {FetchHDFS: {CLUSTER, HDFS Filename: "${hadoop.file.url}", Compression Codec: AUTOMATIC}, terminate: [failure, comms.failure]}
                  Lz4: {PutHDFS: {CLUSTER, Directory: ROOT/packed, Compression Codec: LZ4}, terminate: [failure]}
                  Unpack again: {FetchHDFS: {CLUSTER, HDFS Filename: "${hadoop.file.url}", Compression Codec: LZ4}, terminate: [failure, comms.failure]}
                  Put: {PutHDFS: {CLUSTER, Directory: ROOT/out}, terminate: [success, failure]}
                """)).runUntilIdle();
        assertThat(hdfs.text("out/a.txt")).isEqualTo("hello");
    }

    @Test
    void aLargeListingIsComplete() throws Exception {
        // Straight into the name node, since 100,000 round trips take long.
        var nameNode = hdfs.nodes.getNameNodeRpc();
        var flags = new EnumSetWritable<>(EnumSet.of(CreateFlag.CREATE));
        for (int i = 0; i < Large.ENTRIES; i++) {
            String path = hdfs.root + "/file-" + i;
            long id = nameNode.create(
                            path,
                            FsPermission.getFileDefault(),
                            "test",
                            flags,
                            false,
                            (short) 1,
                            1 << 20,
                            null,
                            null,
                            null)
                    .getFileId();
            nameNode.complete(path, "test", null, id);
        }
        new FileTrials(hdfs, folder, hdfs.flow("""
                chain: [List, Write]
                steps:
                  List: {ListHDFS: {CLUSTER, Directory: ROOT, Record Writer: {CSVRecordSetWriter: {Include Header Line: false}}}}
                  Write: {PutFile: {Directory: lines}, terminate: [success, failure]}
                """)).listAll(Large.ENTRIES);
    }
}
