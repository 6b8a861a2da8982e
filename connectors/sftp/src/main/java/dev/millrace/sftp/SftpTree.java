package dev.millrace.sftp;

import dev.millrace.api.Content;
import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.FileTree;
import dev.millrace.stores.files.GuardedStream;
import dev.millrace.stores.files.PathText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.CloseableHandle;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHFsyncExtension;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHPosixRenameExtension;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpInputStreamAsync;
import org.apache.sshd.sftp.client.impl.SftpOutputStreamAsync;

/** A server's files, through a borrowed connection. An outage ends the connection. */
final class SftpTree implements FileTree<SftpFile>, AutoCloseable {
    /** With its header, a read fits the 32 KB packet that every server allows. */
    private static final int READ_SIZE = 32_768 - 13;

    private interface Call<T> {
        T make() throws IOException;
    }

    private interface Command {
        void run() throws IOException;
    }

    private final Connection connection;
    private final AbstractSftpClient sftp;
    private final Duration timeout;
    private final Consumer<Connection> lender;
    private boolean followsLinks;

    SftpTree(Connection connection, Duration timeout, Consumer<Connection> lender) {
        this.connection = connection;
        this.timeout = timeout;
        this.lender = lender;
        sftp = connection.sftp();
    }

    /** Makes listings show what links lead to, rather than leave them out. */
    void followLinks() {
        followsLinks = true;
    }

    @Override
    public String address(String path) {
        return connection.login().address(path);
    }

    SftpFile stat(String path) throws StoreException {
        return SftpFile.of(path, ask("read", path, () -> sftp.stat(path)));
    }

    @Override
    public Optional<SftpFile> find(String path) throws StoreException {
        try {
            return Optional.of(stat(path));
        } catch (StoreException e) {
            if (e.kind() == StoreException.Kind.NOT_FOUND) return Optional.empty();
            throw e;
        }
    }

    String realPath(String path) throws StoreException {
        return ask("list", path, () -> sftp.canonicalPath(path));
    }

    Optional<String> linkTarget(String path) {
        try {
            return Optional.of(ask("list", path, () -> sftp.readLink(path)));
        } catch (StoreException isNoLink) {
            return Optional.empty();
        }
    }

    @Override
    public void list(String folder, Visitor<SftpFile> visitor) throws IOException {
        CloseableHandle handle = ask("list", folder, () -> sftp.openDir(folder));
        try (Closeable closing = () -> tell("list", folder, handle::close)) {
            for (var page = nextPage(folder, handle); !page.isEmpty(); page = nextPage(folder, handle)) {
                for (SftpClient.DirEntry entry : page) {
                    String name = entry.getFilename();
                    if (!name.equals(".") && !name.equals(".."))
                        visit(SftpFile.of(PathText.join(folder, name), entry.getAttributes()), visitor);
                }
            }
        }
    }

    InputStream read(SftpFile file) throws StoreException {
        String path = file.path();
        CloseableHandle handle = ask("read", path, () -> sftp.open(path, OpenMode.Read));
        var in = new SftpInputStreamAsync(sftp, READ_SIZE, 0, file.size(), path, handle);
        return new GuardedStream(in, fault -> sorted("read", path, fault));
    }

    /** Returns once the server has it all: on its disk, if it can be asked for that. */
    void write(String path, Content content, Runnable whileEmpty) throws IOException {
        CloseableHandle handle =
                ask("write", path, () -> sftp.open(path, OpenMode.Write, OpenMode.Create, OpenMode.Truncate));
        try (handle) {
            whileEmpty.run();
            send(path, content, handle);
            var fsync = sftp.getExtension(OpenSSHFsyncExtension.class);
            if (fsync.isSupported()) fsync.fsync(handle);
        } catch (IOException e) {
            // A full disk is only a "Failure" in SFTP, so one in mid-file is taken for that.
            StoreException refusal = sorted("write", path, e);
            if (refusal.kind() != StoreException.Kind.OTHER) throw refusal;
            throw new OutageException(refusal.getMessage() + " Its disk may be full.", e);
        }
    }

    void change(String path, SftpClient.Attributes changes) throws StoreException {
        tell("change", path, () -> sftp.setStat(path, changes));
    }

    /** Makes a folder, and those above it, without asking what is there: drop boxes do not tell. */
    void makeFolders(String folder) throws StoreException {
        try {
            makeFolder(folder);
        } catch (StoreException e) {
            int slash = folder.lastIndexOf('/');
            if (e.kind() != StoreException.Kind.NOT_FOUND || slash <= 0) throw e;
            makeFolders(PathText.trimmed(folder.substring(0, slash)));
            makeFolder(folder);
        }
    }

    @Override
    public void rename(String from, String to, boolean replace) throws StoreException {
        String action = "rename " + from + " to";
        var posix = sftp.getExtension(OpenSSHPosixRenameExtension.class);
        if (replace && posix.isSupported()) {
            tell(action, to, () -> posix.posixRename(from, to));
            return;
        }
        try {
            tell(action, to, () -> sftp.rename(from, to));
        } catch (StoreException e) {
            if (!replace
                    || e.kind() != StoreException.Kind.OTHER
                    || find(to).filter(SftpFile::isPlain).isEmpty()) throw e;
            delete(to);
            rename(from, to, false);
        }
    }

    @Override
    public void delete(String path) throws StoreException {
        try {
            tell("delete", path, () -> sftp.remove(path));
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.NOT_FOUND) throw e;
        }
    }

    @Override
    public void close() {
        if (connection.isOpen()) lender.accept(connection);
        else connection.close();
    }

    private List<SftpClient.DirEntry> nextPage(String folder, CloseableHandle handle) throws StoreException {
        return ask("list", folder, () -> Objects.requireNonNullElse(sftp.readDir(handle), List.of()));
    }

    private void visit(SftpFile entry, Visitor<SftpFile> visitor) throws IOException {
        SftpFile file = entry;
        try {
            if (entry.isLink() && followsLinks) file = stat(entry.path());
        } catch (StoreException leadsNowhere) {
            return;
        }
        if (file.isFolder() || file.isPlain()) visitor.visit(file);
    }

    private void send(String path, Content content, CloseableHandle handle) throws IOException {
        long sent;
        try (var out = new SftpOutputStreamAsync(sftp, 0, path, handle, false);
                InputStream in = content.open()) {
            out.transferFrom(in);
            sent = System.nanoTime();
        }
        // Closing waits for the last writes to be confirmed, but gives up on them without a word.
        if (System.nanoTime() - sent >= timeout.toNanos()) throw new IOException("No answer within the Data Timeout");
    }

    private void makeFolder(String folder) throws StoreException {
        try {
            tell("make the folder", folder, () -> sftp.mkdir(folder));
        } catch (StoreException e) {
            // That it exists is only a "Failure" too. If the cause was another, the next request fails.
            if (e.kind() != StoreException.Kind.OTHER) throw e;
        }
    }

    private void tell(String action, String path, Command command) throws StoreException {
        ask(action, path, () -> {
            command.run();
            return true;
        });
    }

    private <T> T ask(String action, String path, Call<T> call) throws StoreException {
        try {
            return call.make();
        } catch (IOException e) {
            throw sorted(action, path, e);
        }
    }

    /** @throws OutageException unless it is a refusal */
    private StoreException sorted(String action, String path, IOException fault) {
        String what = "Cannot " + action + " " + address(path);
        return Faults.refusal(what, fault).orElseThrow(() -> {
            connection.close();
            return new OutageException(what + ": " + Faults.reason(fault) + ".", fault);
        });
    }
}
