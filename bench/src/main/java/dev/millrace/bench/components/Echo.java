package dev.millrace.bench.components;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A server on loopback that answers with the first megabyte that it is sent, or with a small record if that is nothing. */
final class Echo implements AutoCloseable {
    private static final int MOST_ECHOED = 1 << 20;
    private static final byte[] RECORD = "{\"note\": \"known\"}".getBytes(UTF_8);

    private final HttpServer server;

    Echo() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] sent = exchange.getRequestBody().readNBytes(MOST_ECHOED);
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            byte[] answer = sent.length == 0 ? RECORD : sent;
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
