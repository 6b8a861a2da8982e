package dev.millrace.http.client;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.SettingException;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Reads URLs, and shows them without what may be secret. */
final class Urls {
    private static final Pattern LOGIN = Pattern.compile("(?<=^https?://)[^/?#]*@", Pattern.CASE_INSENSITIVE);

    private Urls() {}

    /** @throws BadDataException which does not quote the text, since that may hold a key */
    static HttpUrl parse(String text) {
        HttpUrl url = HttpUrl.parse(text);
        if (url != null) return url;
        throw new BadDataException((text.isBlank() ? "The URL is empty." : "The URL is not valid.")
                + " It must start with http:// or https:// and a host, such as https://example.com/orders.");
    }

    /** Refuses a setting that can never be a URL. */
    static HttpUrl ofSetting(String property, String text) {
        try {
            return parse(text);
        } catch (BadDataException e) {
            throw new SettingException(property, "it is not a URL. Start it with http:// or https:// and a host.");
        }
    }

    /** For messages and provenance: without the login and the query. */
    static String address(HttpUrl url) {
        return url.scheme() + "://" + authority(url) + url.encodedPath();
    }

    static String authority(HttpUrl url) {
        String host = url.host().contains(":") ? "[" + url.host() + "]" : url.host();
        return url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ":" + url.port();
    }

    static String withoutLogin(String url) {
        return url.indexOf('@') < 0 ? url : LOGIN.matcher(url).replaceFirst("");
    }
}
