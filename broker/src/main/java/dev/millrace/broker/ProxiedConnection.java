package dev.millrace.broker;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.EndTxnRequest;
import org.apache.kafka.common.requests.EndTxnResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.utils.Utils;

/** One connection through a {@link KafkaProxy}. Each request and response is a length and that many bytes. */
final class ProxiedConnection {
    private interface Direction {
        void carry() throws IOException, InterruptedException;
    }

    private final KafkaProxy network;
    private final Socket client;
    private final Socket broker = new Socket();
    private final int brokerPort;

    /** The requests to commit that have no response yet, by the correlation id that a response starts with. */
    private final Map<Integer, RequestHeader> commits = new ConcurrentHashMap<>();

    ProxiedConnection(KafkaProxy network, Socket client, int brokerPort) {
        this.network = network;
        this.client = client;
        this.brokerPort = brokerPort;
    }

    /** Returns when either side has hung up. */
    void carry() {
        untilClosed(() -> {
            network.pass();
            broker.connect(new InetSocketAddress(Ports.ADDRESS, brokerPort));
            broker.setTcpNoDelay(true);
            client.setTcpNoDelay(true);
            Thread.ofVirtual().name("kafka-proxy").start(() -> untilClosed(this::carryResponses));
            carryRequests();
        });
    }

    void close() {
        Utils.closeQuietly(client, "a proxy's client");
        Utils.closeQuietly(broker, "a proxy's broker");
    }

    private void untilClosed(Direction direction) {
        try {
            try {
                direction.carry();
            } catch (IOException hungUp) {
                // News of that cannot cross a cut either.
                network.pass();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            close();
        }
    }

    private void carryRequests() throws IOException, InterruptedException {
        while (true) {
            byte[] request = read(client);
            ByteBuffer rest = ByteBuffer.wrap(request);
            RequestHeader header = RequestHeader.parse(rest);
            if (isCommit(header, rest)) commits.put(header.correlationId(), header);
            network.pass(header.apiKey());
            network.count(1, request.length);
            write(request, broker);
        }
    }

    private static boolean isCommit(RequestHeader header, ByteBuffer body) {
        return header.apiKey() == ApiKeys.END_TXN
                && EndTxnRequest.parse(new ByteBufferAccessor(body), header.apiVersion())
                        .data()
                        .committed();
    }

    private void carryResponses() throws IOException, InterruptedException {
        while (true) {
            byte[] response = read(broker);
            KafkaProxy.Loss loss = confirmsCommit(response) ? network.fateOfCommitResponse() : null;
            if (loss == KafkaProxy.Loss.SILENCE) broker.getInputStream().transferTo(OutputStream.nullOutputStream());
            if (loss != null) return;
            network.pass();
            network.count(0, response.length);
            write(response, client);
        }
    }

    private boolean confirmsCommit(byte[] response) {
        RequestHeader request = commits.remove(ByteBuffer.wrap(response).getInt());
        return request != null
                && AbstractResponse.parseResponse(ByteBuffer.wrap(response), request) instanceof EndTxnResponse ended
                && ended.error() == Errors.NONE;
    }

    private static byte[] read(Socket from) throws IOException {
        var in = new DataInputStream(from.getInputStream());
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return frame;
    }

    private static void write(byte[] frame, Socket to) throws IOException {
        ByteBuffer whole = ByteBuffer.allocate(Integer.BYTES + frame.length);
        to.getOutputStream().write(whole.putInt(frame.length).put(frame).array());
    }
}
