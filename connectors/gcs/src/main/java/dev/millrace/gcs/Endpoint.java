package dev.millrace.gcs;

import java.net.URI;

/** The address of one of Google's services. */
public record Endpoint(String url) {
    public static Endpoint parse(String text) {
        URI uri = URI.create(text.strip());
        if (uri.getHost() == null || !("https".equals(uri.getScheme()) || "http".equals(uri.getScheme())))
            throw new IllegalArgumentException(
                    "it is not a web address. Write it as https://host or https://host:port.");
        return new Endpoint(uri.toString());
    }
}
