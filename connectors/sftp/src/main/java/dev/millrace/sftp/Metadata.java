package dev.millrace.sftp;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.Constants;
import dev.millrace.stores.files.Mode;
import dev.millrace.stores.files.Timestamp;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.sftp.client.SftpClient;
import org.jspecify.annotations.Nullable;

/**
 * What to set on a written file besides its content. A blank is left alone, and what cannot be set gives a warning.
 *
 * @param modified The file's time, such as {@code 2026-03-01T14:30:00+0100} or {@code ${file.lastModifiedTime}}.
 * @param permissions Such as {@code rw-r--r--} or {@code 644}.
 * @param owner The number of the user who is to own the file. Changing it usually takes a superuser.
 * @param group The number of the group that is to own it.
 */
public record Metadata(
        @Property(Metadata.MODIFIED) @Nullable Expression<String> modified,
        @Property(Metadata.PERMISSIONS) @Nullable Expression<String> permissions,
        @Property(Metadata.OWNER) @Nullable Expression<String> owner,
        @Property(Metadata.GROUP) @Nullable Expression<String> group) {

    static final String MODIFIED = "Last Modified Time";
    static final String PERMISSIONS = "Permissions";
    static final String OWNER = "Remote Owner";
    static final String GROUP = "Remote Group";

    private interface Change {
        SftpClient.Attributes to(SftpClient.Attributes blank, String value) throws StoreException;
    }

    void check() {
        Constants.check(MODIFIED, modified, Timestamp::parse);
        Constants.check(PERMISSIONS, permissions, Mode::parse);
        Constants.check(OWNER, owner, Metadata::id);
        Constants.check(GROUP, group, Metadata::id);
    }

    /** One written file. */
    record Target(SftpTree tree, String path, FlowFile file, Context context) {
        private void set(String property, @Nullable Expression<String> setting, Change change) {
            String value = setting == null ? "" : setting.evaluate(file).strip();
            if (value.isEmpty()) return;
            try {
                tree.change(path, change.to(new SftpClient.Attributes(), value));
            } catch (StoreException | IllegalArgumentException e) {
                context.report(
                        Severity.WARN,
                        "%s is written without its %s \"%s\": %s".formatted(file, property, value, e.getMessage()));
            }
        }

        private SftpFile now() throws StoreException {
            return tree.stat(path);
        }
    }

    /** Called while the file is still empty, so that its content is never open to more people than was asked. */
    void restrict(Target target) {
        target.set(
                PERMISSIONS,
                permissions,
                (blank, text) -> blank.perms(Mode.parse(text).bits()));
    }

    /** SFTP sets the two times together, and the owner with the group. */
    void finish(Target target) {
        target.set(
                MODIFIED,
                modified,
                (blank, text) -> blank.modifyTime(Timestamp.parse(text).time())
                        .accessTime(target.context().clock().millis(), TimeUnit.MILLISECONDS));
        target.set(GROUP, group, (blank, text) -> blank.owner(target.now().owner(), id(text)));
        target.set(
                OWNER,
                owner,
                (blank, text) -> blank.owner(id(text), target.now().group()));
    }

    private static int id(String text) {
        if (!text.matches("\\d{1,10}"))
            throw new IllegalArgumentException("\"" + text + "\" is not a number, as SFTP needs, such as 1001");
        return Integer.parseUnsignedInt(text);
    }
}
