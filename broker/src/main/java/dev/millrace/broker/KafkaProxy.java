package dev.millrace.broker;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The network between some clients and a {@link LocalKafka}, with faults to order. The brokers advertise its ports to those
 * who come through it, so they stay behind it while other clients are left in peace. Any thread may use it.
 */
public final class KafkaProxy {
    /** What a client notices of a response that is lost. */
    public enum Loss {
        /** The connection closes, so it can ask again at once. */
        HANG_UP,
        /** Nothing more comes on that connection, until it gives up. */
        SILENCE
    }

    /** What has passed, with the bytes of both directions. */
    public record Traffic(long requests, long bytes) {}

    private record Trap<T>(T kind, CompletableFuture<@Nullable Void> sprung) {}

    private final List<ServerSocket> doors = new ArrayList<>();
    private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Trap<Loss>> lossTrap = new AtomicReference<>();
    private @Nullable Trap<ApiKeys> cutTrap;
    private boolean cut;
    private Traffic traffic = new Traffic(0, 0);

    /** Opens a port for each broker. */
    KafkaProxy(List<String> brokerAddresses) throws IOException {
        for (String address : brokerAddresses) {
            var door = new ServerSocket(0, 0, Ports.ADDRESS);
            doors.add(door);
            int brokerPort = URI.create("//" + address).getPort();
            Thread.ofVirtual().name("kafka-proxy").start(() -> admit(door, brokerPort));
        }
    }

    String address(int node) {
        return Ports.HOST + ":" + doors.get(node).getLocalPort();
    }

    public String bootstrapServers() {
        var addresses = new ArrayList<String>();
        for (int node = 0; node < doors.size(); node++) addresses.add(address(node));
        return String.join(",", addresses);
    }

    /** Lets nothing through in either direction, and tells neither side. */
    public synchronized void cut() {
        cut = true;
    }

    /** Cuts the network just before the next request of this kind would pass. The result says when that has happened. */
    public synchronized Future<?> cutAt(ApiKeys request) {
        cutTrap = new Trap<>(request, new CompletableFuture<>());
        return cutTrap.sprung();
    }

    /** Ends a cut. As with TCP, what was on its way arrives late, even if its sender has given up or died. */
    public synchronized void mend() {
        cut = false;
        cutTrap = null;
        notifyAll();
    }

    /** Loses the next response that says a transaction has committed. The result says when that has happened. */
    public Future<?> loseCommitResponse(Loss loss) {
        var trap = new Trap<>(loss, new CompletableFuture<>());
        lossTrap.set(trap);
        return trap.sprung();
    }

    public synchronized Traffic traffic() {
        return traffic;
    }

    synchronized void count(int requests, int bytes) {
        traffic = new Traffic(traffic.requests() + requests, traffic.bytes() + bytes);
    }

    /** Waits while the network is cut. */
    synchronized void pass() throws InterruptedException {
        while (cut) wait();
    }

    synchronized void pass(ApiKeys request) throws InterruptedException {
        if (cutTrap != null && cutTrap.kind() == request) {
            cut = true;
            cutTrap.sprung().complete(null);
            cutTrap = null;
        }
        pass();
    }

    /** How this response to a commit is lost; null if it is not. */
    @Nullable
    Loss fateOfCommitResponse() {
        Trap<Loss> trap = lossTrap.getAndSet(null);
        if (trap == null) return null;
        trap.sprung().complete(null);
        return trap.kind();
    }

    void close() {
        doors.forEach(door -> Utils.closeQuietly(door, "a proxy's port"));
        connections.forEach(ProxiedConnection::close);
        mend();
    }

    private void admit(ServerSocket door, int brokerPort) {
        try {
            while (true) {
                Socket client = door.accept();
                var connection = new ProxiedConnection(this, client, brokerPort);
                connections.add(connection);
                Thread.ofVirtual().name("kafka-proxy").start(() -> {
                    connection.carry();
                    connections.remove(connection);
                });
            }
        } catch (IOException closed) {
            // The cluster has shut down.
        }
    }
}
