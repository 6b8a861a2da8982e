package dev.millrace.server.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.stateless.FlowRegistry;
import dev.millrace.flow.text.Hints;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Flows and their versions in git, each flow as {@code bucket/flow.yaml}. Nothing of git is loaded or made until it is
 * needed. It reads what it last {@linkplain #refresh fetched}. Any thread may use it.
 */
public final class Registry implements FlowRegistry, AutoCloseable {
    private static final int COMMIT_ATTEMPTS = 3;

    private final @Nullable Path folder;
    private final @Nullable Remote remote;
    private @Nullable GitBranch branch;
    private @Nullable FileHistory history;

    private Registry(@Nullable Path folder, @Nullable Remote remote) {
        this.folder = folder;
        this.remote = remote;
    }

    /** A server's: the data folder's own repository, or a copy there of the remote one. */
    public static Registry in(Path dataFolder, @Nullable Remote remote) {
        String name = remote == null
                ? "registry"
                : "registry-" + UUID.nameUUIDFromBytes(remote.url().getBytes(UTF_8));
        return new Registry(dataFolder.resolve(name + ".git").toAbsolutePath(), remote);
    }

    /** One that leaves nothing on disk. */
    public static Registry inMemory(Remote remote) {
        return new Registry(null, remote);
    }

    /** A numbered version that has been fetched before needs no remote. */
    @Override
    public synchronized Flow load(String bucket, String flow, @Nullable Integer version) throws IOException {
        try {
            if (version == null || count(bucket, flow) < version) refresh();
            return read(new Coordinates(
                    bucket, flow, version == null ? versions(bucket, flow).size() : version));
        } catch (Refusal e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        if (branch != null) branch.close();
    }

    String location() {
        return String.valueOf(remote == null ? folder : remote);
    }

    /** @throws Refusal if the remote cannot be reached */
    synchronized void refresh() {
        if (remote == null) return;
        try {
            branch().fetch();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The latest version of each flow, in the order of their names. */
    synchronized List<Coordinates> flows() {
        if (isUnused()) return List.of();
        FileHistory files = history();
        return files.paths().stream()
                .map(path -> {
                    int slash = path.indexOf('/');
                    return new Coordinates(
                            path.substring(0, slash),
                            path.substring(slash + 1, path.length() - Coordinates.SUFFIX.length()),
                            files.versions(path).size());
                })
                .toList();
    }

    /** Oldest first. @throws Refusal if there is no such flow */
    synchronized List<FlowVersion> versions(String bucket, String flow) {
        if (count(bucket, flow) > 0) return history().versions(Coordinates.path(bucket, flow));
        String name = bucket + "/" + flow;
        throw Refusal.notFound(("The registry has no flow \"" + name + "\". "
                        + Hints.nearest(
                                        name,
                                        flows().stream().map(Coordinates::name).toList())
                                .orElse(""))
                .strip());
    }

    /** @throws Refusal if there is no such version */
    synchronized byte[] content(Coordinates at) {
        int latest = versions(at.bucket(), at.flow()).size();
        if (at.version() < 1 || at.version() > latest)
            throw Refusal.notFound(
                    "\"" + at.name() + "\" has no version " + at.version() + ". Its latest is " + latest + ".");
        try {
            return history().content(Coordinates.path(at.bucket(), at.flow()), at.version());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** It can include no file. */
    Flow read(Coordinates at) {
        return YamlReader.read(at.name() + Coordinates.SUFFIX, content(at));
    }

    /**
     * Adds a version, unless the latest has this text already.
     *
     * @param base the version that it follows; 0 for a new flow
     * @param force whether it may follow a later version than that
     */
    synchronized Coordinates commit(
            Coordinates base, boolean force, String text, String author, Instant time, String comments) {
        String path = Coordinates.path(base.bucket(), base.flow());
        byte[] content = text.getBytes(UTF_8);
        try {
            // Another flow may be committed in between, which is no conflict.
            for (int attempt = 0; attempt < COMMIT_ATTEMPTS; attempt++) {
                refresh();
                FileHistory files = history();
                List<FlowVersion> known = files.versions(path);
                if (!known.isEmpty() && Arrays.equals(files.content(path, known.size()), content))
                    return base.at(known.size());
                if (!force && known.size() != base.version()) throw overtaken(base, known);
                Coordinates next = base.at(known.size() + 1);
                String message =
                        comments.isBlank() ? "Version " + next.version() + " of " + next.name() : comments.strip();
                if (branch().commit(files.head(), path, content, author, time, message + "\n")) return next;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        throw Refusal.conflict("The registry's branch keeps changing, or is locked. Try again.");
    }

    private static Refusal overtaken(Coordinates base, List<FlowVersion> known) {
        if (base.version() == 0)
            return Refusal.conflict("The registry has a flow \"" + base.name()
                    + "\" already. Choose another name, or import that one.");
        if (known.size() < base.version())
            return Refusal.conflict("The registry has no version " + base.version() + " of \"" + base.name()
                    + "\". Stop version control, and start it again.");
        return Refusal.conflict(known.getLast().author() + " has committed version " + known.size() + " of \""
                + base.name() + "\", and this group is at version " + base.version()
                + ". Change to that version and repeat your changes, or force the commit, which leaves theirs out.");
    }

    private int count(String bucket, String flow) {
        String path = Coordinates.path(bucket, flow);
        return isUnused() ? 0 : history().versions(path).size();
    }

    private boolean isUnused() {
        return branch == null && (folder == null || Files.notExists(folder));
    }

    private GitBranch branch() throws IOException {
        if (branch == null) branch = new GitBranch(folder, remote);
        return branch;
    }

    private FileHistory history() {
        try {
            if (history == null) history = new FileHistory(branch());
            history.catchUp();
            return history;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Refusal failure(IOException cause) {
        return new Refusal(remote == null ? 500 : 502, String.valueOf(cause.getMessage()));
    }
}
