package dev.millrace.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.apache.v2.ApacheHttpTransport;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.http.HttpTransportFactory;
import dev.millrace.api.ProxyService;
import dev.millrace.api.setting.SettingException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.auth.AUTH;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.impl.auth.BasicScheme;
import org.apache.http.impl.client.BasicAuthCache;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.conn.DefaultProxyRoutePlanner;
import org.apache.http.message.BasicHeader;
import org.jspecify.annotations.Nullable;

/** How requests reach Google: directly, or through a proxy. */
record Transport(@Nullable ProxyService proxy) implements HttpTransportFactory {
    static final String PROXY = "Proxy Configuration Service";
    static final String PROXY_23 = "proxy-configuration-service";

    Transport {
        if (proxy != null
                && proxy.proxy().type() == Proxy.Type.SOCKS
                && proxy.login().isPresent())
            throw new SettingException(PROXY, "Google's client cannot sign in to a SOCKS proxy. Use an HTTP proxy.");
    }

    @Override
    public HttpTransport create() {
        if (proxy == null) return new NetHttpTransport();
        if (proxy.login().isPresent() && proxy.proxy().address() instanceof InetSocketAddress address)
            return signingIn(
                    new HttpHost(address.getHostString(), address.getPort()),
                    proxy.login().get());
        return new NetHttpTransport.Builder().setProxy(proxy.proxy()).build();
    }

    /** The JDK's client refuses to send a password when it asks a proxy for a tunnel. */
    private static HttpTransport signingIn(HttpHost proxy, ProxyService.Login login) {
        var passwords = new BasicCredentialsProvider();
        passwords.setCredentials(
                new AuthScope(proxy),
                new UsernamePasswordCredentials(login.user(), login.password().reveal()));
        // An upload cannot be sent again after a challenge, so each request starts as if one had come.
        HttpRequestInterceptor signIn = (request, context) -> {
            var basic = new BasicScheme(UTF_8);
            basic.processChallenge(new BasicHeader(AUTH.PROXY_AUTH, "Basic"));
            var known = new BasicAuthCache();
            known.put(proxy, basic);
            HttpClientContext.adapt(context).setAuthCache(known);
        };
        return new ApacheHttpTransport(ApacheHttpTransport.newDefaultHttpClientBuilder()
                .setRoutePlanner(new DefaultProxyRoutePlanner(proxy))
                .setDefaultCredentialsProvider(passwords)
                .addInterceptorFirst(signIn)
                // It would unpack objects that are stored with gzip encoding.
                .disableContentCompression()
                .build());
    }
}
