package dev.millrace.server.http;

import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the server can be reached.
 *
 * @param local its own address, as seen from this machine
 * @param proxy its address at a reverse proxy, with no slash at the end
 */
public record Site(URI local, @Nullable URI proxy) {
    private static final Pattern ADDRESS = Pattern.compile("localhost|[0-9.]+|\\[[0-9a-f:.]+]");
    private static final Pattern PORT = Pattern.compile(":[0-9]*$");

    /** The address to give to people. */
    public URI url() {
        return proxy == null ? local : proxy;
    }

    /** The path that the proxy serves it under; empty for the root. */
    public String basePath() {
        return url().getRawPath();
    }

    /** Browsers send a host's cookies to all of its ports, so each server's has a name of its own. */
    String cookieName() {
        return "millrace-session" + (url().getPort() < 0 ? "" : "-" + url().getPort());
    }

    /** A Set-Cookie header that no script can read and no other site can make a browser use. Empty ends the session. */
    public String cookie(String session) {
        return cookieName() + "=" + session + "; Path=" + basePath() + "/; HttpOnly; SameSite=Strict"
                + (isSecure(url()) ? "; Secure" : "") + (session.isEmpty() ? "; Max-Age=0" : "");
    }

    /**
     * Whether a Host header names this server. A page can point a name of its own at this machine (DNS rebinding),
     * but it cannot do that to a numeric address, nor have this server's certificate vouch for its name.
     */
    boolean isKnownAs(String hostHeader) {
        String name = PORT.matcher(hostHeader.toLowerCase(Locale.ROOT)).replaceFirst("");
        return isSecure(local)
                || ADDRESS.matcher(name).matches()
                || name.equalsIgnoreCase(local.getHost())
                || name.equalsIgnoreCase(url().getHost());
    }

    /** Whether an Origin header names a page of this server. */
    boolean isOrigin(String origin, String hostHeader) {
        return origin.equalsIgnoreCase(local.getScheme() + "://" + hostHeader)
                || origin.equalsIgnoreCase(url().getScheme() + "://" + url().getRawAuthority());
    }

    private static boolean isSecure(URI address) {
        return address.getScheme().equals("https");
    }
}
