package dev.millrace.server.registry;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A git repository elsewhere.
 *
 * @param url an http or https address without credentials, or a folder's absolute path
 * @param token the password or access token that goes with the user
 */
public record Remote(
        String url, String branch, String user, @Nullable String token) {
    static final String MAIN = "main";
    static final String USER = "MILLRACE_REGISTRY_USER";
    static final String TOKEN = "MILLRACE_REGISTRY_TOKEN";

    private static final Pattern NOT_A_PATH = Pattern.compile("[a-zA-Z][\\w+.-]+://.*|[^/]+@[^/]+:.*");
    private static final Pattern HTTP = Pattern.compile("https?://[^/@]+(/[^?@]*)?");
    private static final Pattern LOOPBACK = Pattern.compile("http://(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?(/.*)?");
    private static final Pattern BRANCH = Pattern.compile("\\w+([./-]\\w+)*");

    /**
     * @param given a URL or a path, with {@code #branch} after it for another branch than main
     * @throws IllegalArgumentException with a message that does not quote it, as it may hold a password
     */
    public static Remote of(String given, Map<String, String> environment) {
        String[] parts = given.split("#", 2);
        String url = parts[0];
        String branch = parts.length > 1 ? parts[1] : MAIN;
        String token = environment.getOrDefault(TOKEN, "");
        if (!BRANCH.matcher(branch).matches())
            throw new IllegalArgumentException(
                    "What follows \"#\" in the registry's address is not the name of a branch.");
        if (url.startsWith("file://")) url = Path.of(URI.create(url)).toString();
        if (!NOT_A_PATH.matcher(url).matches())
            return new Remote(Path.of(url).toAbsolutePath().normalize().toString(), branch, "", null);
        if (!HTTP.matcher(url).matches())
            throw new IllegalArgumentException(
                    "The registry must be a folder, or an https:// address without credentials. Give those in " + USER
                            + " and " + TOKEN + ".");
        if (!token.isEmpty()
                && url.startsWith("http:")
                && !LOOPBACK.matcher(url).matches())
            throw new IllegalArgumentException(
                    "Over http:// the registry's token would travel unencrypted. Use https://.");
        return new Remote(url, branch, environment.getOrDefault(USER, "git"), token.isEmpty() ? null : token);
    }

    @Override
    public String toString() {
        return branch.equals(MAIN) ? url : url + "#" + branch;
    }
}
