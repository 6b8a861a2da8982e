package dev.millrace.sftp;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.keyverifier.ServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.jspecify.annotations.Nullable;

/** Holds one connection's server against a file of known hosts, and says why if it does not pass. */
final class HostKeys implements ServerKeyVerifier {
    private final Path file;
    private final Login login;
    private final Set<String> knownTypes;
    private final ServerKeyVerifier verifier;
    private volatile @Nullable String complaint;

    HostKeys(Path file, Login login) throws SignInException {
        this.file = file;
        this.login = login;
        try {
            List<KnownHostEntry> entries = Files.exists(file) ? KnownHostEntry.readKnownHostEntries(file) : List.of();
            knownTypes = entries.stream()
                    .filter(entry -> entry.isHostMatch(login.host(), login.port()))
                    .map(entry -> entry.getKeyEntry().getKeyType())
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new SignInException(
                    "Cannot read the known hosts in %s: %s. Correct the file.".formatted(file, e.getMessage()), e);
        }
        verifier = new KnownHostsServerKeyVerifier(RejectAllServerKeyVerifier.INSTANCE, file);
    }

    /** A server has keys of several types, and shows the first that is asked for: so the known ones go first. */
    void guard(SshClient client) {
        var algorithms = new ArrayList<>(client.getSignatureFactories());
        algorithms.sort(Comparator.comparing(
                algorithm -> !knownTypes.contains(KeyUtils.getCanonicalKeyType(algorithm.getName()))));
        client.setSignatureFactories(algorithms);
        client.setServerKeyVerifier(this);
    }

    @Override
    public boolean verifyServerKey(ClientSession session, SocketAddress address, PublicKey key) {
        if (verifier.verifyServerKey(session, address, key)) return true;
        String host = login.port() == 22 ? login.host() : "[%s]:%d".formatted(login.host(), login.port());
        String found = knownTypes.isEmpty()
                ? "%s is not among the known hosts in %s."
                : "%s does not have the key that %s gives for it: the key was changed, or someone is posing as the server.";
        complaint = found.formatted(login.server(), file)
                + " Its key's fingerprint is %s. If the server's owner confirms that, add this line to the file: %s %s"
                        .formatted(KeyUtils.getFingerPrint(key), host, PublicKeyEntry.toString(key));
        return false;
    }

    Optional<String> complaint() {
        return Optional.ofNullable(complaint);
    }
}
