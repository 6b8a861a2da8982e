package dev.millrace.http.client;

import dev.millrace.api.ProxyService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.When;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says which proxy the components that name it connect through. */
@Component(nifi = "org.apache.nifi.proxy.StandardProxyConfigurationService", bundle = "nifi-proxy-configuration-nar")
public record StandardProxyConfigurationService(Settings settings) implements ProxyService {
    static final String TYPE = "Proxy Type";

    /**
     * @param kind The proxy's protocol.
     * @param host The proxy's name or address.
     * @param port The proxy's port.
     * @param user The user name, if the proxy asks for one.
     * @param password That user's password.
     */
    @NoEffect(
            value = {"SOCKS Version", "socks-version"},
            because = "version 5 is tried first, and then version 4")
    public record Settings(
            @Property(value = TYPE, nifi23 = "proxy-type") @Default("DIRECT")
            Kind kind,

            @Property(value = "Proxy Server Host", nifi23 = "proxy-server-host", environment = true)
            @When(
                    property = TYPE,
                    is = {"HTTP", "SOCKS"},
                    required = true)
            @Nullable
            String host,

            @Property(
                    value = "Proxy Server Port",
                    nifi23 = "proxy-server-port",
                    environment = true,
                    min = 1,
                    max = 65535)
            @When(
                    property = TYPE,
                    is = {"HTTP", "SOCKS"},
                    required = true)
            @Nullable
            Integer port,

            @Property(value = "Proxy User Name", nifi23 = "proxy-user-name", environment = true) @Nullable
            String user,

            @Property(value = "Proxy User Password", nifi23 = "proxy-user-password", environment = true) @Nullable
            Secret password) {}

    public enum Kind {
        /** No proxy. */
        @Choice("DIRECT")
        DIRECT,
        /** An HTTP proxy, through which TLS is tunnelled. */
        @Choice("HTTP")
        HTTP,
        /** A SOCKS proxy. */
        @Choice("SOCKS")
        SOCKS
    }

    @Override
    public Proxy proxy() {
        if (settings.host() == null || settings.port() == null) return Proxy.NO_PROXY;
        return new Proxy(
                settings.kind() == Kind.SOCKS ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(settings.host(), settings.port()));
    }

    @Override
    public Optional<Login> login() {
        return Optional.ofNullable(settings.user())
                .map(user -> new Login(user, Objects.requireNonNullElse(settings.password(), new Secret(""))));
    }
}
