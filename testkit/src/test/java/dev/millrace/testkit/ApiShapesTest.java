package dev.millrace.testkit;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.pure;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Property;
import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The component API fits a merge, a wait, a request with its response, and a listing, each in a few lines. */
public class ApiShapesTest {
    public record Join(Settings settings) implements Gatherer {
        public record Settings(
                @Property("Count") int count,
                @Property("Age") @Nullable Duration age) {}

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public String key(FlowFile file) {
            return String.valueOf(file.attribute("key"));
        }

        @Override
        public Tally open(FlowFile first) {
            return new Tally() {
                int count;

                @Override
                public boolean offer(FlowFile file) {
                    return ++count > 0;
                }

                @Override
                public Fill fill() {
                    return count < settings.count() ? Fill.SHORT : Fill.FULL;
                }
            };
        }

        @Override
        public int maxBins() {
            return 2;
        }

        @Override
        public Optional<Duration> maxAge() {
            return Optional.ofNullable(settings.age());
        }

        @Override
        public void combine(Bin bin, Output out) throws IOException {
            ContentWriter joined = out.newContent(0);
            for (FlowFile member : bin.members()) {
                member.content().writeTo(joined);
                out.drop(member);
            }
            out.send(
                    Route.SUCCESS,
                    out.create(joined.finish()).with("reason", bin.reason().name()));
        }
    }

    @Test
    void aMergeKeepsItsBinsAcrossARestartAndIsWokenOnTime() {
        var clock = new TestClock(Instant.now());
        var join = ProcessorSpec.of("Join", "Join").with("Count", "3").with("Age", "1 min");
        try (var flow = Steps.flow(between(join))
                .withOptions(options -> options.withClock(clock))
                .start()) {
            flow.feed("in", numbers(5))
                    .await("a bin is full", () -> flow.at("out").size() == 1 && flow.queued("in>Join") == 2);
            flow.start().feed("in", textFile("5"), textFile("6"));
            flow.await("another is", () -> flow.at("out").size() == 2);
            flow.await("the last is old", () -> {
                clock.advance(Duration.ofSeconds(10));
                flow.engine().clockChanged();
                return flow.at("out").size() == 3;
            });
            assertThat(flow.finish().texts("out")).containsExactly("012", "345", "6");
            assertThat(flow.at("out"))
                    .extracting(file -> file.attribute("reason"))
                    .containsExactly("FULL", "FULL", "AGED");
            assertThat(flow.provenance())
                    .filteredOn(event -> event.kind() == Event.Kind.JOIN)
                    .extracting(event -> event.parents().size())
                    .containsExactly(3, 3, 1);
        }
    }

    @Test
    void aMergeEvictsItsOldestBinAndFlushesTheRestAtTheEnd() {
        Outcome outcome = assertThatProcessor(Join.class)
                .with("Count", "9")
                .given(
                        textFile("a", "key", "1"),
                        textFile("b", "key", "2"),
                        textFile("c", "key", "1"),
                        textFile("d", "key", "3"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("ac", "b", "d");
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("reason"))
                .containsExactly("EVICTED", "FLUSHED", "FLUSHED");
    }

    @Test
    void aBinMayBeLargerThanMemoryAndThanTheBackPressureThreshold() {
        var join = ProcessorSpec.of("Join", "Join").with("Count", "40000");
        try (var flow = Steps.flow(between(join))
                .withOptions(options -> options.withMemoryBudget(2 << 20))
                .start()) {
            var files = numbers(40_000);
            for (int from = 0; from < files.size(); from += 1000) flow.feed("in", files.subList(from, from + 1000));
            assertThat(flow.finish().texts("out")).containsExactly(String.join("", Steps.texts(40_000)));
        }
    }

    public interface Signals extends Service {
        Set<String> raised();
    }

    public record SignalSet(Set<String> raised) implements Signals {
        public SignalSet() {
            this(ConcurrentHashMap.newKeySet());
        }
    }

    public record SignalSettings(
            @Property("Signals") Signals signals,
            @Property("Signal") Expression<String> signal) {}

    public record Await(SignalSettings settings) implements Processor {
        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public Purity purity() {
            return Purity.ORDERED;
        }

        @Override
        public void process(List<FlowFile> batch, Output out) {
            for (FlowFile file : batch) {
                if (settings.signals().raised().contains(settings.signal().evaluate(file)))
                    out.send(Route.SUCCESS, file);
                else out.keep(file, Duration.ofMillis(20));
            }
        }
    }

    public record Raise(SignalSettings settings) implements Processor {
        @Override
        public Set<Route> routes() {
            return Set.of();
        }

        @Override
        public Purity purity() {
            return Purity.EFFECT;
        }

        @Override
        public void process(List<FlowFile> batch, Output out) {
            batch.forEach(
                    file -> settings.signals().raised().add(settings.signal().evaluate(file)));
            batch.forEach(out::drop);
        }
    }

    @Test
    void aWaitKeepsItsInputQueuedUntilItsSignal() {
        UnaryOperator<ProcessorSpec> signalled =
                step -> step.with("Signals", "Signals").with("Signal", "${filename}");
        Group group = between(signalled.apply(ProcessorSpec.of("Await", "Await")))
                .with(ServiceSpec.of("Signals", "SignalSet"), signalled.apply(ProcessorSpec.of("Raise", "Raise")))
                .with(Port.input("signal"), link("signal", "Raise"));
        try (var flow = TestFlow.of(group)
                .withComponents(Await.class, Raise.class, SignalSet.class)
                .start()) {
            flow.feed("in", numbers(2)).feed("signal", numbers(2).getLast());
            flow.await(
                    "the second passes", () -> flow.texts("out").equals(List.of("1")) && flow.queued("in>Await") == 1);
            assertThat(flow.start().feed("signal", numbers(1)).finish().texts("out"))
                    .containsExactly("1", "0");
        }
    }

    public interface Exchanges extends Service {
        Map<String, HttpExchange> open();
    }

    public record ExchangeMap(Map<String, HttpExchange> open) implements Exchanges {
        public ExchangeMap() {
            this(new ConcurrentHashMap<>());
        }
    }

    public record HttpSettings(@Property("Exchanges") Exchanges exchanges) {}

    public static final class Request implements Source<HttpExchange> {
        private final Queue<HttpExchange> arrived = new ConcurrentLinkedQueue<>();
        private final HttpSettings settings;
        private HttpServer server;

        public Request(HttpSettings settings) {
            this.settings = settings;
        }

        @Override
        public void start(Context context) throws IOException {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                arrived.add(exchange);
                context.wake();
            });
            server.start();
            context.gauge("port", (long) server.getAddress().getPort());
        }

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public HttpExchange poll(Output out) throws IOException {
            HttpExchange exchange = arrived.poll();
            if (exchange == null) return null;
            ContentWriter body = out.newContent(0);
            body.readFrom(exchange.getRequestBody());
            FlowFile file = out.create(body.finish());
            settings.exchanges().open().put(file.id().toString(), exchange);
            out.send(Route.SUCCESS, file.with("request", file.id().toString()));
            return exchange;
        }

        @Override
        public void close() {
            server.stop(0);
        }
    }

    public record Response(HttpSettings settings) implements Sink<FlowFile> {
        @Override
        public Set<Route> routes() {
            return Set.of();
        }

        @Override
        public FlowFile prepare(FlowFile file) {
            return file;
        }

        @Override
        public void write(List<FlowFile> batch, Output out) throws IOException {
            for (FlowFile file : batch) {
                try (HttpExchange exchange = settings.exchanges().open().remove(file.attribute("request"))) {
                    exchange.sendResponseHeaders(200, file.content().size());
                    file.content().writeTo(exchange.getResponseBody());
                }
                out.drop(file);
            }
        }
    }

    @Test
    void aRequestGetsTheResponseThatTheFlowMakes() throws Exception {
        var shout = pure(
                "Shout",
                (file, out) -> out.send(Route.SUCCESS, file.withContent(Content.of(Samples.text(file) + "!"))));
        Group group = chain(
                        "Test",
                        ProcessorSpec.of("Request", "Request").with("Exchanges", "Exchanges"),
                        shout,
                        ProcessorSpec.of("Response", "Response").with("Exchanges", "Exchanges"))
                .with(ServiceSpec.of("Exchanges", "ExchangeMap"));
        try (var flow = Steps.flow(group)
                        .withComponents(Request.class, Response.class, ExchangeMap.class)
                        .start();
                var client = HttpClient.newHttpClient()) {
            long port = flow.engine().status().steps().getFirst().gauges().get("port");
            for (String word : List.of("hello", "again")) {
                var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port))
                        .POST(HttpRequest.BodyPublishers.ofString(word));
                assertThat(client.send(request.build(), HttpResponse.BodyHandlers.ofString())
                                .body())
                        .isEqualTo(word + "!");
            }
        }
    }

    public record Listing(Where settings) implements Source<Boolean> {
        public record Where(@Property("Folder") Path folder) {}

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public Boolean poll(Output out) {
            boolean any = false;
            for (String name : new TreeSet<>(List.of(settings.folder().toFile().list()))) {
                if (out.state().put(name, "listed") != null) continue;
                out.send(Route.SUCCESS, out.create(Content.of(name)));
                any = true;
            }
            return any ? true : null;
        }
    }

    @Test
    void aListingGivesEachFileOnceThroughARollbackAndARestart(@TempDir Path folder) throws IOException {
        var first = new AtomicBoolean(true);
        var flaky = pure("Flaky", (file, out) -> {
            if (first.getAndSet(false)) throw new OutageException("Not yet");
            out.send(Route.SUCCESS, file);
        });
        var listing = ProcessorSpec.of("List", "Listing")
                .with("Folder", folder.toString())
                .with(ProcessorSpec.YIELD, "5 millis");
        Files.createFile(folder.resolve("b"));
        try (var flow = Steps.flow(
                        chain("Test", listing, flaky, Port.output("out")).stateless())
                .withComponents(Listing.class)) {
            flow.start().finish().stop();
            Files.createFile(folder.resolve("a"));
            assertThat(flow.start().finish().texts("out")).containsExactly("b", "a");
        }
    }
}
