package dev.millrace.s3;

import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** The address of a store or a token service that is not where AWS has its own. */
public record Endpoint(URI uri) {
    private static final Endpoint BLANK = new Endpoint(URI.create(""));

    /** One with no scheme uses HTTPS. The messages do not quote it, as it might hold a password. */
    public static Endpoint parse(String text) {
        if (text.isBlank()) return BLANK;
        String advice = " Write one such as https://minio.example.com:9000.";
        try {
            var uri = new URI(text.contains("://") ? text.strip() : "https://" + text.strip());
            if (uri.getUserInfo() != null || uri.getQuery() != null)
                throw new IllegalArgumentException("the address may hold no user name and no query." + advice);
            if (uri.getHost() == null || !uri.getScheme().matches("(?i)https?"))
                throw new IllegalArgumentException("this is not the address of an HTTP or HTTPS server." + advice);
            return new Endpoint(uri);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("this is not an address: " + e.getReason() + "." + advice, e);
        }
    }

    /** One that a parameter or a variable leaves blank is none, so that one flow serves AWS and other stores. */
    static @Nullable Endpoint unlessBlank(@Nullable Endpoint given) {
        return BLANK.equals(given) ? null : given;
    }
}
