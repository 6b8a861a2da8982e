package dev.millrace.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running flow that listens on loopback, and a client for it. */
final class Served implements AutoCloseable {
    final TestFlow flow;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Served(Group group, String... stopped) {
        this(Flow.of(group), stopped);
    }

    Served(Flow definition, String... stopped) {
        flow = TestFlow.of(definition).start(stopped);
    }

    /** A step named Listen, on a free port. */
    static ProcessorSpec listener(String type, String... properties) {
        return configured(
                ProcessorSpec.of("Listen", type).with("Hostname", "127.0.0.1").with("Listening Port", "0"), properties);
    }

    static ProcessorSpec configured(ProcessorSpec step, String... properties) {
        ProcessorSpec result = step;
        for (int i = 0; i < properties.length; i += 2) result = result.with(properties[i], properties[i + 1]);
        return result;
    }

    /** A ListenHTTP that leads to the port "out". */
    static Group listening(String... properties) {
        return Group.of(
                "Test",
                listener("ListenHTTP", properties),
                Port.output("out"),
                Connection.of("Listen", "out", "success"));
    }

    long queued() {
        return flow.engine().status().queues().stream()
                .mapToLong(queue -> queue.count())
                .sum();
    }

    int port() {
        return port("port");
    }

    int port(String gauge) {
        Supplier<Optional<Long>> port = () -> flow.engine().status().steps().stream()
                .map(step -> step.gauges().get(gauge))
                .filter(Objects::nonNull)
                .findFirst();
        flow.await("it listens", () -> port.get().isPresent());
        return port.get().orElseThrow().intValue();
    }

    HttpResponse<String> post(String path, String body, String... headers) {
        return call("POST", path, body.getBytes(UTF_8), headers).join();
    }

    HttpResponse<String> call(String method, String path, String... headers) {
        return call(method, path, new byte[0], headers).join();
    }

    CompletableFuture<HttpResponse<String>> call(String method, String path, byte[] body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (headers.length > 0) request.headers(headers);
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Sends what no client library would, and gives the whole answer. */
    static String raw(int port, String request) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write(request.replaceFirst("\r\n", "\r\nHost: test\r\nConnection: close\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    static String form(String... parts) {
        return Stream.of(parts)
                        .map(part -> "--b\r\nContent-Disposition: form-data; " + part + "\r\n")
                        .collect(Collectors.joining())
                + "--b--\r\n";
    }

    @Override
    public void close() {
        client.shutdownNow();
        flow.close();
    }
}
