package dev.millrace.sftp;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.files.FileFields;
import dev.millrace.stores.files.Limits;
import dev.millrace.stores.files.ListedFile;
import dev.millrace.stores.files.Mode;
import dev.millrace.stores.files.PathText;
import dev.millrace.stores.files.Timestamp;
import dev.millrace.stores.files.TreeWalk;
import dev.millrace.stores.listing.ListSource;
import dev.millrace.stores.listing.ListingSettings;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends an empty FlowFile for each file on an SSH server that is new or has changed, for FetchSFTP to fill. The files
 * stay as they are. One that arrives with an old time is listed too.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ListSFTP",
        routes = {"success: Each file, or each listing as records."})
public final class ListSFTP extends ListSource {
    /** The file's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;
    /** Its folder, starting with the Remote Path. */
    @Writes
    static final String PATH = FlowFile.PATH;
    /** The Hostname. */
    @Writes
    static final String HOST = "sftp.remote.host";
    /** The Port. */
    @Writes
    static final String PORT = "sftp.remote.port";
    /** The Username. */
    @Writes
    static final String USER = "sftp.listing.user";
    /** Its length in bytes. */
    @Writes
    static final String SIZE = "file.size";
    /** When it was last changed, such as {@code 2026-03-01T14:30:00+0100}. */
    @Writes
    static final String MODIFIED = "file.lastModifiedTime";
    /** Such as {@code rw-r--r--}. */
    @Writes
    static final String PERMISSIONS = "file.permissions";
    /** The number of the user who owns it. */
    @Writes
    static final String OWNER = "file.owner";
    /** The number of its group. */
    @Writes
    static final String GROUP = "file.group";

    private static final AttributeNames NAMES =
            AttributeNames.of(FILENAME, PATH, HOST, PORT, USER, SIZE, MODIFIED, PERMISSIONS, OWNER, GROUP);

    /**
     * @param folder The folder to list. A relative path starts from the account's home folder.
     * @param recurse Whether to look in subfolders too.
     * @param followLinks Whether to list what symbolic links lead to. A folder that several lead to is listed once.
     * @param fileFilter A regular expression that a file's whole name must match.
     * @param pathFilter A regular expression that a subfolder's whole path, such as {@code 2026/03}, must match for its
     *     files to be listed. Files in the top folder always are.
     * @param ignoreDotted Whether to leave out files and folders whose names start with a dot.
     */
    @NoEffect(value = "Remote Poll Batch Size", because = "A listing is always complete.")
    public record Settings(
            @Include SshSettings ssh,
            @Property("Remote Path") @Default(".") Expression<String> folder,

            @Property("Search Recursively") @Default("false")
            boolean recurse,

            @Property(value = "Follow Symbolic Links", nifi23 = "follow-symlink") @Default("false")
            boolean followLinks,

            @Property("File Filter Regex") @Nullable Pattern fileFilter,
            @Property("Path Filter Regex") @Nullable Pattern pathFilter,

            @Property("Ignore Dotted Files") @Default("true")
            boolean ignoreDotted,

            @Include Limits limits,
            @Include ListingSettings listing) {}

    private final Settings settings;
    private final Connections connections;

    public ListSFTP(Settings settings) {
        super(settings.listing());
        this.settings = settings;
        connections = new Connections(settings.ssh());
    }

    @Override
    protected String place() {
        return login().address(root());
    }

    @Override
    protected void list(Entries entries) throws IOException {
        Login login = login();
        String root = root();
        try (SftpTree tree = connections.borrow(login)) {
            if (settings.followLinks()) tree.followLinks();
            var visits = new Visits(tree, root);
            TreeWalk.Gate<SftpFile> gate = folder ->
                    settings.recurse() && !isDotted(folder) && (!settings.followLinks() || visits.isFirst(folder));
            new TreeWalk<>(tree, settings.limits(), context()).through(root, gate, file -> {
                if (isWanted(file, root)) entries.add(new Entry(login, file));
            });
        }
    }

    @Override
    public void close() {
        connections.close();
    }

    private Login login() {
        return settings.ssh()
                .ownLogin()
                .orElseThrow(() -> new MisconfiguredException(
                        "The Hostname, Port or Username gives nothing. A listing has no attributes to take it from.",
                        null));
    }

    private String root() {
        String root = settings.folder().evaluate();
        return root.isBlank() ? "." : PathText.trimmed(root);
    }

    private boolean isDotted(SftpFile file) {
        return settings.ignoreDotted() && file.name().startsWith(".");
    }

    private boolean isWanted(SftpFile file, String root) {
        if (isDotted(file) || !matches(settings.fileFilter(), file.name())) return false;
        int from = PathText.join(root, "").length();
        int to = file.path().lastIndexOf('/');
        return to < from || matches(settings.pathFilter(), file.path().substring(from, to));
    }

    private static boolean matches(@Nullable Pattern filter, String text) {
        return filter == null || filter.matcher(text).matches();
    }

    private record Entry(Login login, SftpFile file) implements ListedFile {
        @Override
        public FlowFile describe(FlowFile empty) {
            return empty.with(
                    NAMES,
                    file.name(),
                    file.folder(),
                    login.host(),
                    login.port(),
                    login.user(),
                    file.size(),
                    new Timestamp(FileTime.fromMillis(modified())),
                    new Mode(file.mode()),
                    file.owner(),
                    file.group());
        }

        @Override
        public DataRecord toRecord() {
            return DataRecord.of(
                    FileFields.SCHEMA,
                    file.name(),
                    file.folder(),
                    false,
                    file.size(),
                    Instant.ofEpochMilli(modified()),
                    new Mode(file.mode()).toString(),
                    Integer.toString(file.owner()),
                    Integer.toString(file.group()));
        }
    }
}
