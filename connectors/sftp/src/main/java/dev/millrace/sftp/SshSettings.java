package dev.millrace.sftp;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.stores.files.PathText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to reach an SSH server and sign in.
 *
 * @param host The server's name or address.
 * @param port Its port.
 * @param user The account to sign in to.
 * @param password Its password. A server that asks for it interactively gets it too.
 * @param keyFile A file with the account's private key, in OpenSSH's format or PEM.
 * @param passphrase What that file is encrypted with.
 * @param strict Whether the server's key must be in the Host Key File, or else in {@code ~/.ssh/known_hosts}. If this is
 *     false and there is no Host Key File, anyone on the way to the server can pose as it.
 * @param knownHosts The keys of servers, in the format of OpenSSH's {@code known_hosts}. If set, it is always enforced.
 * @param connectTimeout How long connecting and signing in may each take.
 * @param dataTimeout How long to wait for an answer.
 * @param keepAlive Whether to keep an idle connection open. Otherwise it ends after the Data Timeout.
 * @param compress Whether to compress the traffic, if the server can.
 */
@Unsupported(
        value = {"Proxy Configuration Service", "proxy-configuration-service"},
        advice = SshSettings.NO_PROXY)
@Unsupported(value = "Proxy Type", unless = "DIRECT", advice = SshSettings.NO_PROXY)
@NoEffect(value = "Proxy Host", because = SshSettings.OF_PROXY)
@NoEffect(value = "Proxy Port", because = SshSettings.OF_PROXY)
@NoEffect(value = "Http Proxy Username", because = SshSettings.OF_PROXY)
@NoEffect(value = "Http Proxy Password", because = SshSettings.OF_PROXY)
public record SshSettings(
        @Property("Hostname") Expression<String> host,

        @Property(value = "Port", min = 1, max = 65_535) @Default("22")
        Expression<Integer> port,

        @Property("Username") Expression<String> user,
        @Property("Password") @Nullable Expression<Secret> password,
        @Property(SshSettings.KEY_FILE) @Nullable Expression<String> keyFile,
        @Property("Private Key Passphrase") @Nullable Expression<Secret> passphrase,

        @Property("Strict Host Key Checking") @Default("true")
        boolean strict,

        @Property("Host Key File") @Nullable Path knownHosts,
        @Property("Connection Timeout") @Default("30 sec") Duration connectTimeout,
        @Property("Data Timeout") @Default("30 sec") Duration dataTimeout,

        @Property("Send Keep Alive On Timeout") @Default("true")
        boolean keepAlive,

        @Property("Use Compression") @Default("false") boolean compress,
        @Include Algorithms algorithms) {

    static final String KEY_FILE = "Private Key Path";
    static final String NO_PROXY = "Connect directly, or forward a local port to the server through the proxy.";
    static final String OF_PROXY = "It belongs to a Proxy Type other than DIRECT.";

    /** @throws BadDataException if the FlowFile's attributes give no server */
    Login login(FlowFile file) {
        String name = host.evaluate(file).strip();
        String account = user.evaluate(file);
        if (name.isEmpty() || account.isEmpty()) {
            throw new BadDataException("%s is empty: %s gave nothing. Set the attributes that it uses."
                    .formatted(name.isEmpty() ? "Hostname" : "Username", (name.isEmpty() ? host : user).text()));
        }
        boolean hasKey = keyFile != null && !keyFile.evaluate(file).isBlank();
        return new Login(
                name,
                port.evaluate(file),
                account,
                password == null ? null : password.evaluate(file),
                hasKey ? PathText.of(KEY_FILE, requireNonNull(keyFile), file) : null,
                passphrase == null ? null : passphrase.evaluate(file));
    }

    /** The login where there is no FlowFile, if the settings give one. */
    Optional<Login> ownLogin() {
        try {
            return Optional.of(login(FlowFile.create(Bytes.EMPTY, 0)));
        } catch (BadDataException needsAttributes) {
            return Optional.empty();
        }
    }
}
