package dev.millrace.processors.file;

import dev.millrace.api.OutageException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Reads the file system's errors, which Java gives as a mix of types and texts. */
public final class FileErrors {
    private static final List<String> DISK_TROUBLE = List.of(
            "no space left",
            "not enough space",
            "quota exceeded",
            "read-only file system",
            "input/output error",
            "stale file handle",
            "too many open files");

    private FileErrors() {}

    /** The cause, as a clause without the path. */
    public static String reason(IOException error) {
        return switch (error) {
            case FileSystemException e when e.getReason() != null -> e.getReason();
            case AccessDeniedException e -> "Permission denied";
            case NoSuchFileException e -> "No such file or folder";
            case FileAlreadyExistsException e -> "A file is in the way";
            case DirectoryNotEmptyException e -> "A folder is in the way";
            case NotDirectoryException e -> "Not a folder";
            case UserPrincipalNotFoundException e -> "No user or group has that name";
            default -> Objects.requireNonNullElse(error.getMessage(), error.toString());
        };
    }

    /**
     * Whether the disk is at fault, and not the file. Errors that name no path come from writing or syncing an open
     * file, which only its size can be to blame for.
     */
    static boolean isOutage(IOException error) {
        String reason = reason(error).toLowerCase(Locale.ROOT);
        return error instanceof FileSystemException
                ? DISK_TROUBLE.stream().anyMatch(reason::contains)
                : !reason.contains("too large");
    }

    static OutageException outage(Path path, IOException error) {
        return new OutageException("Cannot write " + path + ": " + reason(error) + ".", error);
    }
}
