package dev.millrace.processors.file;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.files.Constants;
import dev.millrace.stores.files.Mode;
import dev.millrace.stores.files.Timestamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What to set on a written file besides its content; a blank is left alone. What cannot be set gives a warning. */
public record FileMetadata(String modified, String permissions, String owner, String group) {
    /**
     * @param modified The file's time, such as {@code 2026-03-01T14:30:00+0100} or {@code ${file.lastModifiedTime}}.
     * @param permissions Such as {@code rw-r--r--} or {@code 644}. New folders get them too, with {@code x} added.
     * @param owner The user who is to own the file and new folders. Changing it usually takes a superuser.
     * @param group The group that is to own the file and new folders.
     */
    public record Settings(
            @Property("Last Modified Time") @Nullable Expression<String> modified,
            @Property("Permissions") @Nullable Expression<String> permissions,
            @Property("Owner") @Nullable Expression<String> owner,
            @Property("Group") @Nullable Expression<String> group) {

        void check() {
            Constants.check("Last Modified Time", modified, Timestamp::parse);
            Constants.check("Permissions", permissions, Mode::parse);
        }

        FileMetadata evaluate(FlowFile file) {
            return new FileMetadata(
                    text(modified, file), text(permissions, file), text(owner, file), text(group, file));
        }

        private static String text(@Nullable Expression<String> setting, FlowFile file) {
            return setting == null ? "" : setting.evaluate(file).strip();
        }
    }

    private interface Change {
        void apply() throws IOException;
    }

    /** Called while the file is still empty, so that its content is never open to more people than was asked. */
    void restrict(Path file, Context context) {
        set(
                "Permissions",
                permissions,
                context,
                () -> Files.setPosixFilePermissions(file, posix(Mode.parse(permissions))));
        own(file, context);
    }

    void date(Path file, Context context) {
        set(
                "Last Modified Time",
                modified,
                context,
                () -> Files.setLastModifiedTime(file, Timestamp.parse(modified).time()));
    }

    void createFolder(Path folder, Context context) throws IOException {
        if (Mode.isValid(permissions)
                && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            int mode = Mode.parse(permissions).bits();
            int enterable = 0100 | ((mode & 0444) >> 2) | ((mode & 0222) >> 1);
            Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(posix(new Mode(mode | enterable))));
        } else {
            Files.createDirectory(folder);
        }
        own(folder, context);
    }

    private void own(Path path, Context context) {
        var names = path.getFileSystem().getUserPrincipalLookupService();
        set("Owner", owner, context, () -> Files.setOwner(path, names.lookupPrincipalByName(owner)));
        set(
                "Group",
                group,
                context,
                () -> Files.setAttribute(path, "posix:group", names.lookupPrincipalByGroupName(group)));
    }

    private static void set(String property, String value, Context context, Change change) {
        if (value.isEmpty()) return;
        try {
            change.apply();
        } catch (IOException | IllegalArgumentException | UnsupportedOperationException e) {
            String reason = e instanceof IOException io
                    ? FileErrors.reason(io)
                    : Objects.requireNonNullElse(e.getMessage(), "this file system has none");
            context.report(
                    Severity.WARN,
                    "Cannot set %s to \"%s\": %s. The file is written all the same."
                            .formatted(property, value, reason));
        }
    }

    private static Set<PosixFilePermission> posix(Mode mode) {
        return PosixFilePermissions.fromString(mode.toString());
    }
}
