package dev.millrace.processors.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was when it was read.
 *
 * @param identity its device and inode, where the system has them
 * @param created tells apart two files that were given the same inode one after the other
 */
public record TakenFile(Path path, @Nullable Object identity, long size, FileTime modified, FileTime created) {
    static TakenFile of(Path path, BasicFileAttributes facts) {
        return new TakenFile(path, facts.fileKey(), facts.size(), facts.lastModifiedTime(), facts.creationTime());
    }

    boolean isUnchanged() throws IOException {
        var now = Files.readAttributes(path, BasicFileAttributes.class);
        return size == now.size()
                && modified.equals(now.lastModifiedTime())
                && created.equals(now.creationTime())
                && Objects.equals(identity, now.fileKey());
    }
}
