package dev.millrace.cli;

import dev.millrace.server.Contact;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which server a command talks to. */
final class ServerArguments {
    private static final String TOKEN = "MILLRACE_TOKEN";
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.[0-9]+){3}|\\[::1]");

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder of a server on this machine (default: .millrace).")
    Path data = Path.of(".millrace");

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The address of any server. " + TOKEN + " holds an API token for it.")
    @Nullable
    URI url;

    @Option(
            names = "--fingerprint",
            paramLabel = "SHA256",
            description = "With --url, trust this certificate and no other. The server prints it when it starts.")
    @Nullable
    String fingerprint;

    ApiClient connect() throws IOException {
        if (url == null) {
            Contact contact = Contact.find(data)
                    .orElseThrow(() -> new IOException("No server is running on the data folder "
                            + data.toAbsolutePath().normalize()
                            + ". Start one with \"millrace serve\", or name one with --data or --url."));
            return new ApiClient(contact.url(), contact.token(), contact.fingerprint());
        }
        if (url.getHost() == null
                || url.getUserInfo() != null
                || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new Refusal("--url must be like https://example.com:8443, with the base path if there is one.");
        }
        if (url.getScheme().equals("http")
                && (fingerprint != null || !LOOPBACK.matcher(url.getHost()).matches())) {
            throw new Refusal("Over http:// the token would travel unencrypted. Use https://.");
        }
        String token = Objects.requireNonNullElse(System.getenv(TOKEN), "").strip();
        if (!token.matches("[\\w-]+"))
            throw new Refusal("--url needs an API token in " + TOKEN + ". \"millrace token\" makes one.");
        return new ApiClient(URI.create(url.toString().replaceFirst("/*([?#].*)?$", "")), token, fingerprint);
    }
}
