package dev.millrace.broker;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out loopback ports, each once. */
final class Ports {
    static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();
    static final String HOST = ADDRESS.getHostAddress();

    // Below the range that systems draw clients' ports from, so that no client takes a port while its broker is down.
    private static final int LOWEST = 20_000;
    private static final int HIGHEST = 32_000;

    private final Set<Integer> taken = new HashSet<>();

    int take(int port) throws IOException {
        if (!tryTake(port)) {
            throw new BindException("Port " + port + " of " + HOST + " is in use. Choose another for Kafka.");
        }
        return port;
    }

    int takeAny() throws IOException {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(LOWEST, HIGHEST);
            if (tryTake(port)) return port;
        }
    }

    private boolean tryTake(int port) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(ADDRESS, port));
            return taken.add(port);
        } catch (BindException inUse) {
            return false;
        }
    }
}
