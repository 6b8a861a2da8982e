package dev.millrace.processors.file;

import dev.millrace.api.AttributeNames;
import dev.millrace.stores.files.Timestamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the attributes that describe a file. Names of users and groups, slow to look up, are looked up once. */
final class FileDescriber {
    static final AttributeNames NAMES = AttributeNames.of(
            GetFile.FILENAME,
            GetFile.PATH,
            GetFile.ABSOLUTE_PATH,
            GetFile.MODIFIED,
            GetFile.CREATED,
            GetFile.ACCESSED,
            GetFile.OWNER,
            GetFile.GROUP,
            GetFile.PERMISSIONS);

    private record Access(
            String owner, @Nullable String group, @Nullable String permissions) {}

    private final Path root;
    private final boolean unix;
    private final Map<Map<String, Object>, Access> accessByIds = new HashMap<>();

    FileDescriber(Path root) {
        this.root = root;
        this.unix = root.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    /** The values of {@link #NAMES}. */
    Object[] describe(Path file, BasicFileAttributes facts) throws IOException {
        Path folder = file.resolveSibling("");
        Access access =
                unix ? unixAccess(file) : new Access(Files.getOwner(file).getName(), null, null);
        return new Object[] {
            file.getFileName().toString(),
            root.relativize(folder) + "/",
            folder.toAbsolutePath().normalize() + "/",
            new Timestamp(facts.lastModifiedTime()),
            new Timestamp(facts.creationTime()),
            new Timestamp(facts.lastAccessTime()),
            access.owner(),
            access.group(),
            access.permissions()
        };
    }

    private Access unixAccess(Path file) throws IOException {
        Map<String, Object> ids = Files.readAttributes(file, "unix:uid,gid,mode");
        Access access = accessByIds.get(ids);
        if (access == null) {
            var posix = Files.readAttributes(file, PosixFileAttributes.class);
            String permissions = PosixFilePermissions.toString(posix.permissions());
            access = new Access(posix.owner().getName(), posix.group().getName(), permissions);
            accessByIds.put(ids, access);
        }
        return access;
    }
}
