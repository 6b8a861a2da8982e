package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.Step;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server that gives the answers that a test lines up, for what a healthy store never does or s3proxy lacks. */
final class ScriptedStore implements BeforeEachCallback, AfterEachCallback {
    record Request(String line, Headers headers, String body) {
        String header(String name) {
            return requireNonNullElse(headers.getFirst(name), "");
        }
    }

    /** @param sent how much of the body goes out before the connection is closed */
    private record Answer(int status, String body, int sent, List<String> headers) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private @Nullable HttpServer server;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        serveOn(HttpServer.create());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        requireNonNull(server).stop(0);
    }

    void serveOn(HttpServer unbound) throws IOException {
        if (server != null) server.stop(0);
        server = unbound;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    int port() {
        return requireNonNull(server).getAddress().getPort();
    }

    String endpoint() {
        return "http://127.0.0.1:" + port();
    }

    ProcessorAssert step(Class<? extends Step> type) {
        return Steps.at(endpoint(), type, "b");
    }

    ScriptedStore answer(int status, String body, String... headers) {
        return breakAfter(body.length(), status, body, headers);
    }

    ScriptedStore breakAfter(int sent, int status, String body, String... headers) {
        answers.add(new Answer(status, body, sent, List.of(headers)));
        return this;
    }

    ScriptedStore error(int status, String code, String... headers) {
        return answer(status, "<Error><Code>" + code + "</Code><Message>No</Message></Error>", headers);
    }

    /** An error as often as the SDK tries. */
    ScriptedStore lastingError(int status, String code) {
        return error(status, code).error(status, code).error(status, code);
    }

    List<String> lines() {
        return requests.stream().map(Request::line).toList();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            byte[] body = exchange.getRequestBody().readAllBytes();
            requests.add(new Request(line, exchange.getRequestHeaders(), new String(body, UTF_8)));
            Answer answer = requireNonNullElse(answers.poll(), new Answer(200, "", 0, List.of()));
            for (int i = 0; i < answer.headers().size(); i += 2)
                exchange.getResponseHeaders()
                        .add(answer.headers().get(i), answer.headers().get(i + 1));
            exchange.sendResponseHeaders(
                    answer.status(),
                    answer.body().isEmpty() ? -1 : answer.body().length());
            if (answer.body().isEmpty()) return;
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8), 0, answer.sent());
            exchange.getResponseBody().flush();
        }
    }
}
