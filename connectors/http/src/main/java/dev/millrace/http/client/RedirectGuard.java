package dev.millrace.http.client;

import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Keeps a flow's headers from following a redirect to another server. OkHttp holds back only Authorization, but any
 * header may carry a key.
 */
final class RedirectGuard implements Interceptor {
    private static final Set<String> HARMLESS = Set.of(
            "accept",
            "accept-encoding",
            "accept-language",
            "content-encoding",
            "content-length",
            "content-type",
            "date",
            "range",
            "transfer-encoding",
            "user-agent");

    @Override
    public Response intercept(Chain chain) throws IOException {
        Request first = chain.call().request();
        Request request = chain.request();
        if (isSameServer(first.url(), request.url())) return chain.proceed(request);
        Request.Builder bare = request.newBuilder().removeHeader("Authorization");
        for (String name : first.headers().names()) {
            if (!HARMLESS.contains(name.toLowerCase(Locale.ROOT))) bare.removeHeader(name);
        }
        return chain.proceed(bare.header("Host", Urls.authority(request.url())).build());
    }

    /** Counts the usual step from HTTP up to HTTPS as staying. */
    static boolean isSameServer(HttpUrl from, HttpUrl to) {
        if (!from.host().equals(to.host())) return false;
        if (from.isHttps() == to.isHttps()) return from.port() == to.port();
        return to.isHttps() && from.port() == HttpUrl.defaultPort("http") && to.port() == HttpUrl.defaultPort("https");
    }
}
