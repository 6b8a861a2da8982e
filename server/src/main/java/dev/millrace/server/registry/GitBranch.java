package dev.millrace.server.registry;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.TransportCommand;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.api.errors.JGitInternalException;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEditor;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.PushResult;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** One branch of a bare repository. With a remote it is a copy, and holds nothing that the remote has not taken. */
final class GitBranch implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 15;

    private final Repository repository;
    private final @Nullable Remote remote;
    private final String ref;

    /** @param folder null to keep the copy in memory */
    GitBranch(@Nullable Path folder, @Nullable Remote remote) throws IOException {
        NoUserConfig.install();
        this.remote = remote;
        this.ref = Constants.R_HEADS + (remote == null ? Remote.MAIN : remote.branch());
        this.repository = folder == null
                ? new InMemoryRepository.Builder()
                        .setRepositoryDescription(new DfsRepositoryDescription())
                        .setFS(FS.DETECTED)
                        .build()
                : onDisk(folder);
    }

    Repository repository() {
        return repository;
    }

    /** Null before the first commit. */
    @Nullable
    ObjectId head() throws IOException {
        return repository.resolve(ref);
    }

    void fetch() throws IOException {
        if (remote == null) return;
        // All of them, since a branch that is named outright must exist.
        call(
                Git.wrap(repository)
                        .fetch()
                        .setRemote(remote.url())
                        .setRefSpecs(new RefSpec("+refs/heads/*:refs/heads/*"))
                        .setRemoveDeletedRefs(true)
                        .setTagOpt(TagOpt.NO_TAGS),
                remote);
    }

    /** @return false if the branch is no longer at the parent, and then it has not changed */
    boolean commit(@Nullable ObjectId parent, String path, byte[] content, String author, Instant time, String message)
            throws IOException {
        var commit = new CommitBuilder();
        ObjectId id;
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            commit.setTreeId(treeWith(parent, path, inserter.insert(Constants.OBJ_BLOB, content))
                    .writeTree(inserter));
            if (parent != null) commit.setParentId(parent);
            commit.setAuthor(new PersonIdent(author, author.contains("@") ? author : "", time, ZoneOffset.UTC));
            commit.setCommitter(commit.getAuthor());
            commit.setMessage(message);
            id = inserter.insert(commit);
            inserter.flush();
        }
        if (remote != null && !push(id, remote)) return false;
        RefUpdate update = repository.updateRef(ref);
        update.setExpectedOldObjectId(parent == null ? ObjectId.zeroId() : parent);
        update.setNewObjectId(id);
        RefUpdate.Result result = update.update();
        return remote != null || result == RefUpdate.Result.NEW || result == RefUpdate.Result.FAST_FORWARD;
    }

    @Override
    public void close() {
        repository.close();
    }

    private DirCache treeWith(@Nullable ObjectId parent, String path, ObjectId blob) throws IOException {
        try (ObjectReader reader = repository.newObjectReader()) {
            DirCache tree = parent == null
                    ? DirCache.newInCore()
                    : DirCache.read(reader, repository.parseCommit(parent).getTree());
            DirCacheEditor editor = tree.editor();
            editor.add(
                    new DirCacheEditor.PathEdit(path) {
                        @Override
                        public void apply(DirCacheEntry entry) {
                            entry.setFileMode(FileMode.REGULAR_FILE);
                            entry.setObjectId(blob);
                        }
                    }.setReplace(false));
            editor.finish();
            return tree;
        } catch (IllegalStateException taken) {
            throw new IOException(
                    "The repository has something else in the way of " + path + ". Choose another name.", taken);
        }
    }

    private boolean push(ObjectId commit, Remote to) throws IOException {
        Iterable<PushResult> results = call(
                Git.wrap(repository).push().setRemote(to.url()).setRefSpecs(new RefSpec(commit.name() + ":" + ref)),
                to);
        RemoteRefUpdate update = results.iterator().next().getRemoteUpdate(ref);
        return switch (update.getStatus()) {
            case OK, UP_TO_DATE -> true;
            case REJECTED_NONFASTFORWARD, REJECTED_REMOTE_CHANGED -> false;
            default ->
                throw new IOException("The registry " + to + " has refused the commit: "
                        + requireNonNullElse(update.getMessage(), update.getStatus()));
        };
    }

    private static <T> T call(TransportCommand<?, T> command, Remote remote) throws IOException {
        command.setTimeout(TIMEOUT_SECONDS);
        if (remote.token() != null)
            command.setCredentialsProvider(new UsernamePasswordCredentialsProvider(remote.user(), remote.token()));
        try {
            return command.call();
        } catch (GitAPIException | JGitInternalException e) {
            throw new IOException(
                    "The registry " + remote + " cannot be reached (" + e.getMessage() + "). Check its address, "
                            + Remote.USER + " and " + Remote.TOKEN + ".",
                    e);
        }
    }

    private static Repository onDisk(Path folder) throws IOException {
        Repository repository =
                new FileRepositoryBuilder().setGitDir(folder.toFile()).setBare().build();
        if (Files.notExists(folder.resolve(Constants.CONFIG))) {
            repository.create(true);
            repository.updateRef(Constants.HEAD).link(Constants.R_HEADS + Remote.MAIN);
        }
        return repository;
    }
}
