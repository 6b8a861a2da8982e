package dev.millrace.cli;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** What losing power can do to a data folder, after its process has been killed. */
final class PowerCut {
    private PowerCut() {}

    /** Cuts the journal at its last sync, whose length its header has at byte 8. */
    static void cutJournal(Path dataFolder) throws IOException {
        try (Stream<Path> files = Files.list(dataFolder.resolve("journal"))) {
            for (Path journal :
                    files.filter(file -> file.toString().endsWith(".journal")).toList()) {
                try (var channel = FileChannel.open(journal, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                    var synced = ByteBuffer.allocate(Long.BYTES);
                    channel.read(synced, 8);
                    channel.truncate(synced.getLong(0));
                }
            }
        }
    }
}
