package dev.millrace.records.registry;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.stream.Stream;

/** A setting that lists the addresses of one registry, without their last slashes. */
public record RegistryUrls(List<String> all) {
    public static RegistryUrls parse(String text) {
        List<String> all = Stream.of(text.split(","))
                .map(String::strip)
                .filter(url -> !url.isEmpty())
                .map(RegistryUrls::checked)
                .toList();
        if (all.isEmpty())
            throw new IllegalArgumentException("it is empty. Give an address, such as http://localhost:8081.");
        return new RegistryUrls(all);
    }

    private static String checked(String url) {
        if (url.contains("@")) {
            throw new IllegalArgumentException(
                    "an address holds a user's name. Give that in \"Username\", with \"Authentication Type\" BASIC.");
        }
        if (isHttp(url)) return url.replaceFirst("/+$", "");
        throw new IllegalArgumentException("\"" + url + "\" is not an address such as http://localhost:8081.");
    }

    private static boolean isHttp(String url) {
        try {
            var uri = new URI(url);
            return url.matches("https?://.+") && uri.getAuthority() != null && uri.getQuery() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
