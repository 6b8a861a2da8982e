package dev.millrace.sftp;

import dev.millrace.rig.FileTrials;
import dev.millrace.rig.Large;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PackedTest extends WithHost {
    private FileTrials copying() throws IOException {
        return new FileTrials(host, folder, host.flow("""
                chain: [List, Fetch, Put]
                steps:
                  List:
                    ListSFTP: {LOGIN, Remote Path: in}
                  Fetch:
                    FetchSFTP: {LOGIN, Remote File: "${path}/${filename}"}
                    terminate: [not.found, permission.denied, comms.failure]
                  Put:
                    PutSFTP: {LOGIN, Remote Path: out, Create Directory: true}
                    terminate: [success, reject, failure]
                """));
    }

    @Test
    void losesNothingWhenKilled() throws Exception {
        copying().copyThroughKills();
    }

    @Test
    void losesNothingWhenTheServerRestarts() throws Exception {
        copying().copyThroughOutages();
    }

    @Test
    void copiesAFileLargerThanTheHeap() throws Exception {
        copying().copy(Large.BYTES);
    }

    @Test
    void aLargeListingIsComplete() throws Exception {
        for (int i = 0; i < Large.ENTRIES; i++) Files.createFile(host.root.resolve("file-" + i));
        new FileTrials(host, folder, host.flow("""
                chain: [List, Write]
                steps:
                  List:
                    ListSFTP: {LOGIN, Record Writer: {CSVRecordSetWriter: {Include Header Line: false}}}
                  Write:
                    PutFile: {Directory: lines}
                    terminate: [success, failure]
                """)).listAll(Large.ENTRIES);
    }
}
