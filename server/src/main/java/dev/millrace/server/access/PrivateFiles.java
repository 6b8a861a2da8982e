package dev.millrace.server.access;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.store.DataFolder;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files that only their owner can read, from the moment that they exist. */
public final class PrivateFiles {
    private PrivateFiles() {}

    public static Path folder(Path folder) throws IOException {
        return Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    public static FileChannel append(Path file) throws IOException {
        return FileChannel.open(
                file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND), permissions(file, "rw-------"));
    }

    /** Replaces a file durably: after a crash it is whole, either old or new. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path unfinished = Path.of(file + ".new");
        Files.deleteIfExists(unfinished);
        try (FileChannel channel = append(unfinished)) {
            Channels.newOutputStream(channel).write(content);
            channel.force(true);
        }
        Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        DataFolder.sync(requireNonNull(file.toAbsolutePath().getParent()));
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
