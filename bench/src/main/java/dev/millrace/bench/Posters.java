package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.function.IntFunction;

/** Connections that each post one small body after another. One thread drives them all, to leave the cores to the server. */
final class Posters implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 30_000;

    private final Selector selector = Selector.open();
    private final String head;

    Posters(InetSocketAddress server, String path, int connections) throws IOException {
        head = "POST " + path + " HTTP/1.1\r\nHost: " + server.getHostString()
                + "\r\nContent-Type: application/json\r\nContent-Length: ";
        for (int i = 0; i < connections; i++) {
            SocketChannel channel = SocketChannel.open(server).setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(1024));
        }
    }

    /** Posts the ASCII bodies of these numbers, and returns when all have been answered with 200. */
    void post(int from, int to, IntFunction<String> body) throws IOException {
        int next = from;
        for (SelectionKey key : selector.keys()) {
            if (next < to) send(key, body.apply(next++));
        }
        for (int answered = from; answered < to; selector.selectedKeys().clear()) {
            if (selector.select(PATIENCE_MILLIS) == 0) throw new IOException("The server does not answer");
            for (SelectionKey key : selector.selectedKeys()) {
                if (!isAnswered(key)) continue;
                answered++;
                if (next < to) send(key, body.apply(next++));
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (SelectionKey key : selector.keys()) key.channel().close();
        selector.close();
    }

    private void send(SelectionKey key, String body) throws IOException {
        ByteBuffer request = ByteBuffer.wrap((head + body.length() + "\r\n\r\n" + body).getBytes(US_ASCII));
        while (request.hasRemaining()) ((SocketChannel) key.channel()).write(request);
    }

    /** A 200 has no body, so it ends with its headers. */
    private static boolean isAnswered(SelectionKey key) throws IOException {
        var buffer = (ByteBuffer) key.attachment();
        if (((SocketChannel) key.channel()).read(buffer) < 0) throw new IOException("The server closed a connection");
        String answer = new String(buffer.array(), buffer.arrayOffset(), buffer.position(), US_ASCII);
        if (!answer.contains("\r\n\r\n")) return false;
        if (!answer.startsWith("HTTP/1.1 200")) throw new IOException("A post was refused:\n" + answer);
        buffer.clear();
        return true;
    }
}
