package dev.millrace.server;

import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a server listens. Passwords and data leave the machine only encrypted.
 *
 * @param port 0 for any free one
 * @param tls null for plain HTTP
 * @param proxy the server's address at a reverse proxy
 */
public record Network(
        InetAddress address,
        String host,
        int port,
        @Nullable Tls tls,
        @Nullable URI proxy) {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern BASE_PATH = Pattern.compile("(/[\\w~-][\\w.~-]*)*");
    private static final int BACKLOG = 256;

    /** Where the certificate comes from. */
    public sealed interface Tls {
        /** The server makes one, and keeps it in its data folder. */
        record Own() implements Tls {}

        record Given(Path certificate, Path key) implements Tls {}
    }

    /** @throws Refusal if it would not be safe, or cannot work */
    public Network {
        if (port < 0 || port > 65_535)
            throw Refusal.badRequest("The port is " + port + ". Give 1 to 65535, or 0 for any free one.");
        if (proxy != null) proxy = checked(proxy);
        if (!address.isLoopbackAddress() && tls == null && proxy == null) {
            throw Refusal.badRequest(
                    host + " can be reached from other machines, so passwords and data would travel unencrypted."
                            + " Add --tls, or --behind-proxy https://... if a proxy ends TLS.");
        }
    }

    /** Plain HTTP, for this machine only. */
    public static Network loopback(int port) {
        return new Network(
                InetAddress.getLoopbackAddress(),
                InetAddress.getLoopbackAddress().getHostAddress(),
                port,
                null,
                null);
    }

    /** The name that this machine reaches it by. */
    String localName() {
        return address.isAnyLocalAddress() ? LOOPBACK : host;
    }

    ServerSocketChannel bind() throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            return channel.setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(new InetSocketAddress(address, port), BACKLOG);
        } catch (IOException e) {
            channel.close();
            throw new IOException(
                    "Cannot listen on " + host + ", port " + port + ": " + e.getMessage()
                            + ". Choose another with --port or --host.",
                    e);
        }
    }

    Site site(int boundPort) {
        try {
            return new Site(
                    new URI(tls == null ? "http" : "https", null, localName(), boundPort, "", null, null), proxy);
        } catch (URISyntaxException e) {
            throw Refusal.badRequest("\"" + host + "\" cannot be part of a URL. Give the numeric address.");
        }
    }

    private static URI checked(URI proxy) {
        URI bare = URI.create(proxy.toString().replaceFirst("(:443)?/*$", "").replaceFirst(":443/", "/"));
        boolean isPlain = bare.getHost() != null
                && bare.getUserInfo() == null
                && bare.getQuery() == null
                && bare.getFragment() == null;
        if (!isPlain || !BASE_PATH.matcher(bare.getRawPath()).matches()) {
            throw Refusal.badRequest(
                    "The proxy's address must be like https://example.com or https://example.com/millrace.");
        }
        boolean isOnThisMachine = "http".equals(bare.getScheme())
                && List.of("localhost", LOOPBACK, "[::1]").contains(bare.getHost());
        if (!"https".equals(bare.getScheme()) && !isOnThisMachine) {
            throw Refusal.badRequest("The proxy must end TLS, so its address starts with https://.");
        }
        return bare;
    }
}
