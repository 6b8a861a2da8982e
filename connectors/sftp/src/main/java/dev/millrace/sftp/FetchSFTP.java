package dev.millrace.sftp;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.Download;
import dev.millrace.stores.FetchStep;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.Completion;
import dev.millrace.stores.files.Level;
import dev.millrace.stores.files.PathText;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each FlowFile's content with that of a file on an SSH server. The file is moved or deleted only once its
 * content is safe in the flow, and only if it is still the file that was read. While the server is away, FlowFiles wait.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.FetchSFTP",
        routes = {
            "success: With the file's content.",
            "not.found: There is no such file. Penalized.",
            "permission.denied: The file may not be read. Penalized.",
            "comms.failure: It cannot be read for another reason, or attributes name no file or a login that is refused. Penalized."
        })
public final class FetchSFTP extends FetchStep {
    /** The file's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;
    /** Its folder, if the Remote File names one. */
    @Writes
    static final String PATH = FlowFile.PATH;
    /** The Hostname. */
    @Writes
    static final String HOST = ListSFTP.HOST;
    /** The Port. */
    @Writes
    static final String PORT = ListSFTP.PORT;
    /** The Remote File. */
    @Writes
    static final String REMOTE_NAME = "sftp.remote.filename";
    /** If the file was not fetched, the name of the route that the FlowFile took. */
    @Writes
    static final String FAILED = "fetch.failure.reason";

    private static final Route NOT_FOUND = new Route("not.found");
    private static final Route DENIED = new Route("permission.denied");
    private static final Route UNREADABLE = new Route("comms.failure");
    private static final String REMOTE_FILE = "Remote File";
    static final String COMPLETION = "Completion Strategy";
    private static final String DESTINATION = "Move Destination Directory";

    /**
     * @param file The file's path: after ListSFTP, {@code ${path}/${filename}}.
     * @param completion What becomes of the file.
     * @param destination The folder on the server to move it to.
     * @param createFolder Whether to create that folder if it is missing.
     * @param conflict What to do if that folder has a file of the same name.
     * @param notFoundLevel How much the bulletin about a missing file matters.
     */
    @NoEffect(value = "Disable Directory Listing", because = "Folders are made without being listed.")
    public record Settings(
            @Include SshSettings ssh,
            @Property(REMOTE_FILE) Expression<String> file,
            @Property(COMPLETION) @Default("NONE") Completion completion,

            @Property(DESTINATION) @When(property = COMPLETION, is = "MOVE", required = true) @Nullable
            Expression<String> destination,

            @Property("Create Directory") @When(property = COMPLETION, is = "MOVE") @Default("false")
            boolean createFolder,

            @Property(value = "Move Conflict Resolution", since = Property.Since.LATER_NIFI)
            @When(property = COMPLETION, is = "MOVE")
            @Default("FAIL")
            Conflict conflict,

            @Property(value = "Log Level When File Not Found", nifi23 = "fetchfiletransfer-notfound-loglevel")
            @Default("ERROR")
            Level notFoundLevel) {}

    public enum Conflict {
        /** Leaves both, and warns. */
        @Choice(value = "FAIL", label = "Fail")
        FAIL,
        /** Replaces the other file. */
        @Choice(value = "REPLACE", label = "Replace")
        REPLACE
    }

    private final Settings settings;
    private final Connections connections;
    private @Nullable Context context;

    public FetchSFTP(Settings settings) {
        super(ListSFTP.SIZE);
        this.settings = settings;
        connections = new Connections(settings.ssh());
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, NOT_FOUND, DENIED, UNREADABLE);
    }

    @Override
    protected Download find(FlowFile file) throws IOException {
        Order order = order(file);
        SftpTree tree = connections.borrow(order.login());
        try {
            SftpFile found = tree.stat(order.path());
            if (found.isPlain()) return new Fetching(order, tree, found);
            throw new StoreException(
                    StoreException.Kind.OTHER,
                    "Cannot read " + tree.address(order.path()) + ": Not a plain file.",
                    null);
        } catch (StoreException | RuntimeException e) {
            tree.close();
            throw e;
        }
    }

    @Override
    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        Route route = switch (refusal.kind()) {
            case NOT_FOUND -> NOT_FOUND;
            case DENIED -> DENIED;
            case OTHER -> UNREADABLE;
        };
        FlowFile marked = file.with(FAILED, route.name());
        try {
            marked = order(file).describe(marked);
        } catch (StoreException namesNoFile) {
            // That is the refusal, so there is no more to tell.
        }
        Level level = route.equals(NOT_FOUND) ? settings.notFoundLevel() : Level.ERROR;
        level.turnAway(route, marked, refusal.getMessage(), out, requireNonNull(context));
    }

    @Override
    public void close() {
        connections.close();
    }

    /** What one FlowFile asks for. */
    private record Order(Login login, String path, @Nullable String destination) {
        FlowFile describe(FlowFile file) {
            FlowFile named = file.with(Map.of(
                    HOST,
                    login.host(),
                    PORT,
                    Integer.toString(login.port()),
                    REMOTE_NAME,
                    path,
                    FILENAME,
                    PathText.name(path)));
            return path.contains("/") ? named.with(PATH, PathText.folder(path)) : named;
        }
    }

    private Order order(FlowFile file) throws StoreException {
        Expression<String> destination = settings.destination();
        try {
            return new Order(
                    settings.ssh().login(file),
                    PathText.of(REMOTE_FILE, settings.file(), file),
                    destination == null ? null : PathText.trimmed(PathText.of(DESTINATION, destination, file)));
        } catch (BadDataException e) {
            // This step has no route "failure" for bad data to take.
            throw new StoreException(StoreException.Kind.OTHER, requireNonNull(e.getMessage()), e);
        }
    }

    private void complete(Order order, SftpFile read) {
        try (SftpTree tree = connections.borrow(order.login())) {
            Optional<SftpFile> now = tree.find(read.path());
            if (now.isEmpty()) return;
            String folder = order.destination();
            if (!now.get().equals(read)) warn(tree.address(read.path()) + " changed after it was read, so it stays.");
            else if (folder == null) tree.delete(read.path());
            else move(tree, read, folder);
        } catch (StoreException | OutageException e) {
            warn(requireNonNull(e.getMessage()));
        }
    }

    private void move(SftpTree tree, SftpFile file, String folder) throws StoreException {
        String target = PathText.join(folder, file.name());
        boolean replace = settings.conflict() == Conflict.REPLACE;
        if (tree.find(target).isEmpty()) {
            if (settings.createFolder()) tree.makeFolders(folder);
        } else if (!replace) {
            warn(tree.address(target) + " exists, so " + file.path()
                    + " stays. Remove it, or change the Move Conflict Resolution.");
            return;
        }
        tree.rename(file.path(), target, replace);
    }

    private void warn(String problem) {
        requireNonNull(context).report(Severity.WARN, problem + " What was read is in the flow.");
    }

    private final class Fetching implements Download {
        private final Order order;
        private final SftpTree tree;
        private final SftpFile file;

        Fetching(Order order, SftpTree tree, SftpFile file) {
            this.order = order;
            this.tree = tree;
            this.file = file;
        }

        @Override
        public String address() {
            return order.login().address(file.path());
        }

        @Override
        public long size() {
            return file.size();
        }

        /** Times in whole seconds cannot show that a file is the same, so a download never goes on midway. */
        @Override
        public InputStream from(long offset) throws IOException {
            if (offset > 0) throw new OutageException("Reading " + address() + " ended early. It will be read anew.");
            return tree.read(file);
        }

        @Override
        public FlowFile describe(FlowFile fetched) {
            return order.describe(fetched);
        }

        @Override
        public Optional<Runnable> completion() {
            return settings.completion() == Completion.NONE
                    ? Optional.empty()
                    : Optional.of(() -> complete(order, file));
        }

        @Override
        public void close() {
            tree.close();
        }
    }
}
