package dev.millrace.hdfs;

import dev.millrace.api.BadDataException;
import dev.millrace.api.ClassLoaders;
import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.FileTree;
import dev.millrace.stores.files.GuardedStream;
import dev.millrace.stores.files.PathText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** A cluster's files, by full paths with no scheme or host. */
final class HdfsTree implements FileTree<HdfsFile> {
    interface Call<T> {
        T make(FileSystem client, Path path) throws IOException;
    }

    interface Command {
        void run(FileSystem client, Path path) throws IOException;
    }

    private final FileSystem client;
    private final String origin;

    HdfsTree(FileSystem client) {
        this.client = client;
        URI uri = client.getUri();
        origin = uri.getScheme() + ":" + (uri.getAuthority() == null ? "" : "//" + uri.getAuthority());
    }

    Configuration configuration() {
        return client.getConf();
    }

    /**
     * The full path for what a user wrote. As in NiFi, the configuration alone says which cluster is meant.
     *
     * @throws BadDataException if it is no path
     */
    String resolve(String text, Context context) {
        try {
            URI uri = new Path(text).toUri();
            String named = uri.getScheme() + "://" + Objects.requireNonNullElse(uri.getAuthority(), "");
            if (uri.getScheme() != null && !(origin + "//").startsWith(named))
                context.report(Severity.WARN, "%s is ignored in paths: fs.defaultFS says %s.".formatted(named, origin));
            return PathText.trimmed(new Path(client.getWorkingDirectory(), path(uri.getPath()))
                    .toUri()
                    .getPath());
        } catch (IllegalArgumentException e) {
            throw new BadDataException("\"%s\" is not a path in HDFS: %s.".formatted(text, Faults.reason(e)), e);
        }
    }

    @Override
    public String address(String path) {
        return origin + path;
    }

    HdfsFile stat(String path) throws StoreException {
        return HdfsFile.of(ask("read", path, FileSystem::getFileStatus));
    }

    @Override
    public Optional<HdfsFile> find(String path) throws StoreException {
        try {
            return Optional.of(stat(path));
        } catch (StoreException e) {
            if (e.kind() == StoreException.Kind.NOT_FOUND) return Optional.empty();
            throw e;
        }
    }

    @Override
    public void list(String folder, Visitor<HdfsFile> visitor) throws IOException {
        RemoteIterator<FileStatus> entries = ask("list", folder, FileSystem::listStatusIterator);
        while (guarded("list", folder, entries::hasNext))
            visitor.visit(HdfsFile.of(guarded("list", folder, entries::next)));
    }

    /** What goes wrong while it is read is sorted too. */
    InputStream read(String path) throws StoreException {
        return new GuardedStream(
                ask("read", path, FileSystem::open), fault -> Faults.sorted("Cannot read " + address(path), fault));
    }

    @Override
    public void rename(String from, String to, boolean replace) throws StoreException {
        Options.Rename option = replace ? Options.Rename.OVERWRITE : Options.Rename.NONE;
        tell("write", to, (files, target) -> FileUtil.rename(files, path(from), target, option));
    }

    @Override
    public void delete(String path) throws StoreException {
        ask("delete", path, (files, target) -> files.delete(target, false));
    }

    void tell(String action, String path, Command command) throws StoreException {
        ask(action, path, (files, target) -> {
            command.run(files, target);
            return true;
        });
    }

    /** @throws OutageException if the cluster is away, busy or full */
    <T> T ask(String action, String path, Call<T> call) throws StoreException {
        return guarded(action, path, () -> call.make(client, path(path)));
    }

    private <T> T guarded(String action, String path, ClassLoaders.Action<T, IOException> call) throws StoreException {
        try {
            return Cluster.inHadoop(call);
        } catch (StoreException e) {
            throw e;
        } catch (IOException | IllegalArgumentException e) {
            throw Faults.sorted("Cannot " + action + " " + address(path), e);
        }
    }

    /** Made from its parts, so that a colon in a name is not taken to end a scheme. */
    private static Path path(String text) {
        return new Path(null, null, text);
    }
}
