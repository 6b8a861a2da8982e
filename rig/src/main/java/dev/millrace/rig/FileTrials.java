package dev.millrace.rig;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Puts the packed program to work on a file server, with a flow that as a rule copies the folder {@code in} to {@code out}. */
public final class FileTrials {
    private static final long MIDDLING = 48L << 20;
    private static final String NAME = "large.bin";

    /** A server of the test's own. Paths are relative to a folder that is new for each test. */
    public interface Server {
        OutputStream create(String path) throws IOException;

        InputStream open(String path) throws IOException;

        /** None, if there is no such folder. */
        List<String> names(String folder) throws IOException;

        /** Whether the file has been opened for reading since this was last asked. */
        boolean wasRead(String path) throws IOException;

        void stop() throws IOException;

        void start() throws IOException;
    }

    private final Server server;
    private final Path folder;

    public FileTrials(Server server, Path folder, String flow) throws IOException {
        this.server = server;
        this.folder = folder;
        Files.writeString(folder.resolve("flow.yaml"), flow);
    }

    /** Kills the program while it fetches, and again while it puts. */
    public void copyThroughKills() throws Exception {
        long checksum = offer(MIDDLING);
        try (Launched first = launch()) {
            first.await("the fetch", () -> server.wasRead("in/" + NAME));
        }
        try (Launched second = launch()) {
            second.await("the put", this::isBeingPut);
        }
        if (!isBeingPut()) throw new AssertionError("The kill came too late: " + server.names("out"));
        finish(checksum);
    }

    /** Stops the server during the fetch, and again during the put. */
    public void copyThroughOutages() throws Exception {
        long checksum = offer(MIDDLING);
        try (Launched millrace = launch()) {
            millrace.await("the fetch", () -> server.wasRead("in/" + NAME));
            interrupt(millrace, "Cannot read");
            millrace.await("the put", this::isBeingPut);
            interrupt(millrace, "Cannot write");
            millrace.await("the copy", () -> server.names("out").contains(NAME));
        }
        check(checksum);
    }

    public void copy(long size) throws Exception {
        finish(offer(size));
    }

    /** For a flow that writes a listing as CSV to the local folder {@code lines}. */
    public void listAll(int count) throws Exception {
        List<String> rows = lines();
        long names = rows.stream()
                .map(row -> row.substring(0, row.indexOf(',')))
                .distinct()
                .count();
        if (rows.size() != count || names != count)
            throw new AssertionError(rows.size() + " rows, with " + names + " names");
    }

    /** Runs the flow to its end, and returns the lines that it wrote to the local folder {@code lines}. */
    public List<String> lines() throws Exception {
        runUntilIdle();
        var lines = new ArrayList<String>();
        try (var files = Files.newDirectoryStream(folder.resolve("lines"))) {
            for (Path file : files) lines.addAll(Files.readAllLines(file));
        }
        return lines;
    }

    public void runUntilIdle() throws Exception {
        try (Launched millrace = launch("--until-idle")) {
            if (millrace.status() != 0) throw new AssertionError(millrace.output());
        }
    }

    private void interrupt(Launched millrace, String complaint) throws Exception {
        millrace.freezeWhile(server::stop);
        millrace.await("\"" + complaint + "\"", () -> millrace.output().contains(complaint));
        server.start();
    }

    private void finish(long checksum) throws Exception {
        runUntilIdle();
        check(checksum);
    }

    private void check(long checksum) throws IOException {
        List<String> names = server.names("out");
        if (!names.equals(List.of(NAME))) throw new AssertionError("The folder out holds " + names);
        try (var copy = new CheckedInputStream(server.open("out/" + NAME), new CRC32C())) {
            copy.transferTo(OutputStream.nullOutputStream());
            if (copy.getChecksum().getValue() != checksum) throw new AssertionError("The copy differs");
        }
    }

    private boolean isBeingPut() throws IOException {
        return server.names("out").stream().anyMatch(name -> name.startsWith("."));
    }

    /** Writes the file to copy, and returns its checksum. */
    private long offer(long size) throws IOException {
        // An odd length, so that no two of a transfer's parts are alike.
        var block = new byte[1_000_003];
        new Random(size).nextBytes(block);
        var checksum = new CRC32C();
        try (OutputStream out = server.create("in/" + NAME)) {
            for (long left = size; left > 0; left -= block.length) {
                int length = (int) Math.min(left, block.length);
                out.write(block, 0, length);
                checksum.update(block, 0, length);
            }
        }
        server.wasRead("in/" + NAME);
        return checksum.getValue();
    }

    private Launched launch(String... options) throws IOException {
        String[] arguments =
                Stream.concat(Stream.of("run", "flow.yaml"), Stream.of(options)).toArray(String[]::new);
        return Launched.packed(folder, Map.of(), arguments);
    }
}
