package dev.millrace.sftp;

import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.AcceptAllServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.compression.BuiltinCompressions;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.common.SftpConstants;
import org.jspecify.annotations.Nullable;

/** One signed-in connection, with a client of its own, since algorithms and keys differ from server to server. */
record Connection(Login login, SshClient client, AbstractSftpClient sftp) {
    private static final int KEEP_ALIVES_IN_A_TIMEOUT = 3;

    /** @throws OutageException if the server is away */
    static Connection open(SshSettings settings, Login login) throws SignInException {
        KeyIdentityProvider keys = keys(login);
        HostKeys hostKeys = hostKeys(settings, login);
        SshClient client = client(settings);
        client.setKeyIdentityProvider(keys);
        if (hostKeys != null) hostKeys.guard(client);
        Secret password = login.password();
        if (password != null) client.addPasswordIdentity(password.reveal());
        client.start();
        try {
            ClientSession session = client.connect(login.user(), login.host(), login.port())
                    .verify(settings.connectTimeout())
                    .getSession();
            session.auth().verify(settings.connectTimeout());
            // Version 3 is what all servers speak; later ones name owners in other ways.
            var sftp = SftpClientFactory.instance().createSftpClient(session, SftpConstants.SFTP_V3);
            return new Connection(login, client, (AbstractSftpClient) sftp);
        } catch (IOException | RuntimeException e) {
            client.stop();
            Optional<String> refusal =
                    Optional.ofNullable(hostKeys).flatMap(HostKeys::complaint).or(() -> refusal(login, e));
            if (refusal.isPresent()) throw new SignInException(refusal.get(), e);
            throw new OutageException("Cannot connect to %s: %s.".formatted(login.server(), Faults.reason(e)), e);
        }
    }

    boolean isOpen() {
        return sftp.isOpen() && sftp.getSession().isOpen();
    }

    void close() {
        client.stop();
    }

    private static Optional<String> refusal(Login login, Exception fault) {
        return switch (fault instanceof SshException ssh ? ssh.getDisconnectCode() : 0) {
            case SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE ->
                Optional.of("%s does not let %s sign in. Check the Username, and the Password or Private Key Path."
                        .formatted(login.server(), login.user()));
            case SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED ->
                Optional.of("Cannot agree on algorithms with %s: %s. Allow one that the server has."
                        .formatted(login.server(), Faults.reason(fault)));
            default -> Optional.empty();
        };
    }

    private static SshClient client(SshSettings settings) {
        // Only the flow says where to connect and as whom, never ~/.ssh/config.
        SshClient client = ClientBuilder.builder()
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .serverKeyVerifier(AcceptAllServerKeyVerifier.INSTANCE)
                .build();
        settings.algorithms().applyTo(client);
        client.setCompressionFactories(
                settings.compress()
                        ? List.of(BuiltinCompressions.delayedZlib, BuiltinCompressions.zlib, BuiltinCompressions.none)
                        : List.of(BuiltinCompressions.none, BuiltinCompressions.delayedZlib, BuiltinCompressions.zlib));
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, settings.dataTimeout());
        SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(client, settings.connectTimeout());
        if (settings.keepAlive()) {
            CoreModuleProperties.HEARTBEAT_INTERVAL.set(
                    client, settings.dataTimeout().dividedBy(KEEP_ALIVES_IN_A_TIMEOUT));
            CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, KEEP_ALIVES_IN_A_TIMEOUT);
        }
        return client;
    }

    private static @Nullable HostKeys hostKeys(SshSettings settings, Login login) throws SignInException {
        Path file = settings.knownHosts();
        if (file != null) return new HostKeys(file, login);
        return settings.strict() ? new HostKeys(KnownHostEntry.getDefaultKnownHostsFile(), login) : null;
    }

    private static KeyIdentityProvider keys(Login login) throws SignInException {
        String file = login.keyFile();
        // SSHD replaces its own empty provider with one that reads the keys in ~/.ssh.
        if (file == null) return session -> List.of();
        Secret passphrase = login.passphrase();
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            Iterable<KeyPair> keys = SecurityUtils.loadKeyPairIdentities(
                    null,
                    NamedResource.ofName(file),
                    in,
                    passphrase == null ? FilePasswordProvider.EMPTY : FilePasswordProvider.of(passphrase.reveal()));
            if (keys == null) throw new IOException("It holds no private key in OpenSSH's format or PEM");
            return KeyIdentityProvider.wrapKeyPairs(keys);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            String reason = e instanceof NoSuchFileException ? "There is no such file" : Faults.reason(e);
            throw new SignInException(
                    "Cannot read the key in %s: %s. Check the Private Key Path and the Private Key Passphrase."
                            .formatted(file, reason),
                    e);
        }
    }
}
