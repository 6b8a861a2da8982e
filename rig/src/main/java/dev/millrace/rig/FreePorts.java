package dev.millrace.rig;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Loopback ports for servers that a test stops and starts again. */
public final class FreePorts {
    private FreePorts() {}

    /** One below the range that systems draw clients' ports from, so that no client takes it while its server is down. */
    public static int next() throws IOException {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 20_000);
            try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return probe.getLocalPort();
            } catch (BindException inUse) {
                // Try another.
            }
        }
    }
}
