package dev.millrace.sftp;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Step;
import dev.millrace.rig.FileTrials;
import dev.millrace.rig.FreePorts;
import dev.millrace.stores.files.PathText;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channel;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpFileSystemAccessor;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.apache.sshd.sftp.server.SftpSubsystemProxy;

/** An SSH server on loopback, with one account. Anything named {@code secret} may not be opened. */
final class SshHost implements FileTrials.Server, AutoCloseable {
    static final String USER = "clerk";
    static final String PASSWORD = "open sesame";

    /** The server prefers the first; the known hosts have only the second. */
    private static final List<KeyPair> KEYS = List.of(keyPair("ecdsa-sha2-nistp256"), keyPair("ssh-ed25519"));

    final Path root;
    final Path knownHosts;
    final int port = FreePorts.next();
    final List<PublicKey> authorized = new CopyOnWriteArrayList<>();
    final List<String> opened = new CopyOnWriteArrayList<>();
    final AtomicInteger syncs = new AtomicInteger();
    final AtomicInteger signIns = new AtomicInteger();
    volatile boolean isFull;

    private final AtomicBoolean wasRead = new AtomicBoolean();
    private SshServer server;

    SshHost(Path folder) throws IOException {
        root = Files.createDirectory(folder.resolve("home"));
        knownHosts = Files.writeString(
                folder.resolve("known_hosts"), line(KEYS.getLast().getPublic()) + "\n");
        start();
    }

    static KeyPair keyPair(String type) {
        try {
            return KeyUtils.generateKeyPair(type, 256);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    String line(PublicKey key) {
        return "[127.0.0.1]:" + port + " " + PublicKeyEntry.toString(key);
    }

    String address(String path) {
        return "sftp://clerk@127.0.0.1:" + port + path;
    }

    ProcessorAssert step(Class<? extends Step> type) {
        return assertThatProcessor(type)
                .with("Hostname", "127.0.0.1")
                .with("Port", "" + port)
                .with("Username", USER)
                .with("Password", PASSWORD)
                .with("Host Key File", knownHosts.toString());
    }

    /** The flow, with the settings that reach this server in place of {@code LOGIN}. */
    String flow(String yaml) {
        return yaml.replace(
                "LOGIN",
                "Hostname: 127.0.0.1, Port: %d, Username: %s, Password: %s, Host Key File: %s"
                        .formatted(port, USER, PASSWORD, knownHosts));
    }

    Path write(String path, String text) throws IOException {
        try (OutputStream out = create(path)) {
            out.write(text.getBytes(UTF_8));
        }
        return root.resolve(path);
    }

    void offerNoExtensions() {
        SftpModuleProperties.OPENSSH_EXTENSIONS.set(server, "none@example.com=1");
    }

    @Override
    public OutputStream create(String path) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.newOutputStream(root.resolve(path));
    }

    @Override
    public InputStream open(String path) throws IOException {
        return Files.newInputStream(root.resolve(path));
    }

    @Override
    public List<String> names(String folder) throws IOException {
        if (!Files.exists(root.resolve(folder))) return List.of();
        try (Stream<Path> files = Files.list(root.resolve(folder))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Override
    public boolean wasRead(String path) {
        return wasRead.getAndSet(false);
    }

    @Override
    public void start() throws IOException {
        server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setPort(port);
        server.setKeyPairProvider(KeyPairProvider.wrap(KEYS));
        server.setPasswordAuthenticator((user, password, session) ->
                user.equals(USER) && password.equals(PASSWORD) && signIns.incrementAndGet() > 0);
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.findMatchingKey(key, authorized) != null);
        server.setFileSystemFactory(new VirtualFileSystemFactory(root));
        CoreModuleProperties.TCP_NODELAY.set(server, true);
        var sftp = new SftpSubsystemFactory.Builder()
                .withFileSystemAccessor(new SyncCounter())
                .build();
        sftp.addSftpEventListener(new Watcher());
        server.setSubsystemFactories(List.of(sftp));
        server.start();
    }

    @Override
    public void stop() throws IOException {
        server.stop(true);
    }

    @Override
    public void close() throws IOException {
        stop();
    }

    private final class SyncCounter implements SftpFileSystemAccessor {
        @Override
        public void syncFileData(
                SftpSubsystemProxy subsystem, FileHandle fileHandle, Path file, String handle, Channel channel)
                throws IOException {
            syncs.incrementAndGet();
            ((FileChannel) channel).force(true);
        }
    }

    private final class Watcher implements SftpEventListener {
        @Override
        public void opening(ServerSession session, String remoteHandle, Handle handle) throws IOException {
            String path = handle.getFile().toString();
            if (path.contains("secret")) throw new AccessDeniedException(path);
            if (handle instanceof FileHandle && opened.size() < 10) opened.add(PathText.name(path));
        }

        @Override
        public void reading(
                ServerSession session,
                String remoteHandle,
                FileHandle handle,
                long offset,
                byte[] data,
                int at,
                int length) {
            wasRead.set(true);
        }

        @Override
        public void writing(
                ServerSession session,
                String remoteHandle,
                FileHandle handle,
                long offset,
                byte[] data,
                int at,
                int length)
                throws IOException {
            if (isFull) throw new IOException("No space left on device");
        }
    }
}
