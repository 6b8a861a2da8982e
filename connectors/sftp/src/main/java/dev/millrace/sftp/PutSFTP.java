package dev.millrace.sftp;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.PutStep;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.PathText;
import dev.millrace.stores.files.Uploads;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes each FlowFile's content to a file on an SSH server, named by its {@code filename} attribute. The file appears
 * whole or not at all. While the server is away, FlowFiles wait.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.PutSFTP",
        routes = {
            "success: Written, and synced if the server can.",
            "reject: Empty, or its name is taken and Conflict Resolution says so.",
            "failure: Not written, and penalized."
        })
public final class PutSFTP extends PutStep {
    private static final Route REJECT = new Route("reject");
    private static final String FOLDER = "Remote Path";
    private static final String TEMPORARY = "Temporary Filename";
    private static final int NUMBERED_NAMES = 99;

    /**
     * @param folder The folder to write to. A relative path starts from the account's home folder.
     * @param createFolder Whether to create the folder if it is missing. Otherwise the FlowFile fails.
     * @param neverList Whether never to list the folder. What a crash left there under a hidden name then stays.
     * @param conflict What to do if the folder has a file of that name.
     * @param rejectEmpty Whether FlowFiles with no content go to {@code reject}.
     * @param hide Whether to write under a hidden name, and then rename. Otherwise readers can see half a file.
     * @param temporary The name to write under in place of a hidden one, such as {@code ${filename}.part}.
     * @param batchSize The most FlowFiles to write before they are committed, and so the most that a crash repeats. Above 64
     *     it is 64.
     */
    public record Settings(
            @Include SshSettings ssh,
            @Property(FOLDER) @Nullable Expression<String> folder,
            @Property("Create Directory") @Default("false") boolean createFolder,

            @Property("Disable Directory Listing") @Default("false")
            boolean neverList,

            @Property("Conflict Resolution") @Default("NONE")
            Conflict conflict,

            @Property("Reject Zero-Byte Files") @Default("true")
            boolean rejectEmpty,

            @Property("Dot Rename") @Default("true") boolean hide,
            @Property(TEMPORARY) @Nullable Expression<String> temporary,

            @Property(value = "Batch Size", min = 1) @Default("500")
            int batchSize,

            @Include Metadata metadata) {}

    public enum Conflict {
        /** Replaces the file. */
        @Choice("REPLACE")
        REPLACE,
        /** Leaves the file, and sends the FlowFile to {@code success} unwritten. */
        @Choice("IGNORE")
        IGNORE,
        /** Puts {@code 1.} before the name, or the next free number up to 99. Beyond that it rejects. */
        @Choice("RENAME")
        RENAME,
        /** Leaves the file, and sends the FlowFile to {@code reject}. */
        @Choice("REJECT")
        REJECT,
        /** Leaves the file, and sends the FlowFile to {@code failure}. */
        @Choice("FAIL")
        FAIL,
        /** Does not look, and so replaces the file. */
        @Choice("NONE")
        NONE
    }

    private final Settings settings;
    private final Connections connections;
    private final boolean replaces;
    private @Nullable Context context;
    private @Nullable Uploads uploads;

    public PutSFTP(Settings settings) {
        settings.metadata().check();
        this.settings = settings;
        connections = new Connections(settings.ssh());
        replaces = settings.conflict() == Conflict.REPLACE || settings.conflict() == Conflict.NONE;
    }

    @Override
    public void start(Context started) {
        context = started;
        uploads = new Uploads(started, !settings.neverList());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, REJECT, Route.FAILURE);
    }

    @Override
    public int batchLimit() {
        return Math.min(settings.batchSize(), super.batchLimit());
    }

    @Override
    protected Written put(FlowFile file) throws IOException {
        if (settings.rejectEmpty() && file.content().size() == 0)
            return rejected(file, file + " is empty. To write it, set Reject Zero-Byte Files to false.");
        String folder = folder(file);
        String name = PathText.filename(file, FOLDER);
        try (SftpTree tree = connections.borrow(settings.ssh().login(file))) {
            for (int number = 0; number <= (settings.conflict() == Conflict.RENAME ? NUMBERED_NAMES : 0); number++) {
                String candidate = number == 0 ? name : number + "." + name;
                String path = PathText.join(folder, candidate);
                if ((replaces || tree.find(path).isEmpty()) && upload(tree, folder, candidate, file))
                    return Written.at(tree.address(path), file);
            }
            return inTheWay(file, tree.address(PathText.join(folder, name)));
        }
    }

    @Override
    public void close() {
        connections.close();
    }

    private String folder(FlowFile file) {
        Expression<String> folder = settings.folder();
        return folder == null || folder.evaluate(file).isBlank()
                ? "."
                : PathText.trimmed(PathText.of(FOLDER, folder, file));
    }

    private boolean upload(SftpTree tree, String folder, String name, FlowFile file) throws IOException {
        Uploads.Body body = path -> {
            try {
                write(tree, path, file);
            } catch (StoreException e) {
                if (e.kind() != StoreException.Kind.NOT_FOUND) throw e;
                if (!settings.createFolder()) {
                    throw new StoreException(
                            e.kind(),
                            "There is no folder %s. Create it, or set Create Directory to true."
                                    .formatted(tree.address(PathText.folder(path))),
                            e);
                }
                tree.makeFolders(folder);
                write(tree, path, file);
            }
        };
        Expression<String> temporary = settings.temporary();
        if (temporary == null && settings.hide())
            return requireNonNull(uploads).hidden(tree, folder, name, replaces, body);
        String first = temporary == null ? name : PathText.of(TEMPORARY, temporary, file);
        return Uploads.via(tree, PathText.join(folder, first), PathText.join(folder, name), replaces, body);
    }

    private void write(SftpTree tree, String path, FlowFile file) throws IOException {
        var target = new Metadata.Target(tree, path, file, requireNonNull(context));
        tree.write(path, file.content(), () -> settings.metadata().restrict(target));
        settings.metadata().finish(target);
    }

    private Written inTheWay(FlowFile file, String address) throws StoreException {
        String reason = address + " exists. Remove it, or change the Conflict Resolution.";
        return switch (settings.conflict()) {
            case IGNORE -> Written.passedOver(file, Route.SUCCESS);
            case RENAME, REJECT -> rejected(file, reason);
            default -> throw new StoreException(StoreException.Kind.OTHER, reason, null);
        };
    }

    private Written rejected(FlowFile file, String reason) {
        requireNonNull(context).report(Severity.WARN, reason);
        return Written.passedOver(file.with(Output.FAILURE_REASON, reason), REJECT);
    }
}
