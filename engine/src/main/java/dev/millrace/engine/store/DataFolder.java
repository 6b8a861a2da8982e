package dev.millrace.engine.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFileId;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;

/** The folder that holds one node's queues, state and provenance, locked against other processes. */
public final class DataFolder implements Closeable {
    private static final int FORMAT = 1;
    private static final long MAX_RESERVE = 128 << 20;

    private final Path path;
    private final FileChannel lock;
    private final String nodeId;
    private final long capacity;

    private DataFolder(Path path, FileChannel lock) throws IOException {
        this.path = path;
        this.lock = lock;
        this.nodeId = identify(path.resolve("node.properties"));
        this.capacity = path.toFile().getTotalSpace();
    }

    /** Opens the folder, making it if need be, for its owner alone: it holds users' data. */
    public static DataFolder open(Path folder) throws IOException {
        Path path = folder.toAbsolutePath().normalize();
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path);
            if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            }
            sync(requireNonNull(path.getParent()));
        }
        var lock = FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (!tryLock(lock)) {
                throw new DataFolderException(
                        "The data folder " + path + " is in use by another Millrace process. Stop that one, or give"
                                + " this one another folder with --data.",
                        null);
            }
            return new DataFolder(path, lock);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    public Path path() {
        return path;
    }

    public String nodeId() {
        return nodeId;
    }

    /** The size of its disk. */
    public long capacity() {
        return capacity;
    }

    /** Whether more data may come in. A reserve is kept, since even draining a queue writes to the journal. */
    public boolean hasRoom() {
        return path.toFile().getUsableSpace() >= Math.min(MAX_RESERVE, capacity / 10);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** Makes a file's content, or the names in a folder, durable. */
    public static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private static String identify(Path file) throws IOException {
        if (!Files.exists(file)) {
            Path unfinished = Path.of(file + ".new");
            Files.writeString(unfinished, "format=" + FORMAT + "\nnode=" + FlowFileId.next() + "\n");
            sync(unfinished);
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        }
        var identity = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            identity.load(in);
        }
        String format = identity.getProperty("format");
        String node = identity.getProperty("node");
        if (format == null || node == null) throw DataFolderException.damaged(file, "it lacks the format or the node");
        if (!format.equals(Integer.toString(FORMAT))) {
            throw new DataFolderException(
                    file.getParent() + " has format " + format + ", and this Millrace reads format " + FORMAT
                            + ". Use the release that wrote it, or a later one.",
                    null);
        }
        return node;
    }
}
