package dev.millrace.redis;

import dev.millrace.rig.FreePorts;
import dev.millrace.rig.Installed;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import redis.clients.jedis.Jedis;

/** A redis-server process on loopback. */
final class RedisServer implements AutoCloseable {
    final int port = FreePorts.next();
    private final Path config;
    private final List<String> command;
    private Process process;

    /** @param lines lines of redis.conf, in which PORT stands for the port */
    RedisServer(Path parent, String... lines) throws Exception {
        String program = Installed.program("redis-server").toString();
        Path folder = Files.createTempDirectory(parent, "redis");
        String text = "bind 127.0.0.1\nport PORT\nsave \"\"\n" + String.join("\n", lines) + "\n";
        config = Files.writeString(folder.resolve("redis.conf"), text.replace("PORT", "" + port));
        command = text.contains("sentinel monitor")
                ? List.of(program, "redis.conf", "--sentinel")
                : List.of(program, "redis.conf");
        start();
    }

    void start() throws Exception {
        Path log = config.resolveSibling("log");
        process = new ProcessBuilder(command)
                .directory(config.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!listens()) {
            if (!process.isAlive()) throw new AssertionError(Files.readString(log));
            Thread.sleep(5);
        }
    }

    private boolean listens() throws IOException {
        try (var probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (ConnectException notYet) {
            return false;
        }
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    Jedis client() {
        return new Jedis("127.0.0.1", port, 20_000);
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
