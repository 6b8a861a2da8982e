package dev.millrace.processors.stateless;

import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.engine.Status;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.stateless.FlowRegistry;
import dev.millrace.flow.stateless.InnerFlows;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecuteStatelessTest {
    static final String INNER = """
            parameters: {greeting: hello, token: {sensitive: true}}
            inputs: {in: {to: Split}}
            outputs: [ok, bad]
            steps:
              Split:
                SplitText: {Line Split Count: 1}
                routes: {splits: Act, failure: bad}
                terminate: [original]
              Act: {Act: , routes: {success: Greet, failure: bad}}
              Greet: {UpdateAttribute: {said: "#{greeting}"}, routes: {success: ok}}
            """;
    static final String SNAPSHOT = """
            {"flowContents": {"identifier": "root", "name": "Pass",
              "inputPorts": [{"identifier": "i", "name": "in"}], "outputPorts": [{"identifier": "o", "name": "%s"}],
              "processGroups": [{"identifier": "g", "name": "Part", "versionedFlowCoordinates": {"bucketId": "b1", "flowId": "f2", "version": 1}}],
              "connections": [
                {"identifier": "c1", "source": {"id": "i"}, "destination": {"id": "pi", "groupId": "g"}},
                {"identifier": "c2", "source": {"id": "po", "groupId": "g"}, "destination": {"id": "o"}}]}}
            """;
    static final String PART = """
            {"flowContents": {"identifier": "part", "name": "Part",
              "inputPorts": [{"identifier": "pi", "name": "in"}], "outputPorts": [{"identifier": "po", "name": "out"}],
              "connections": [{"identifier": "c", "source": {"id": "pi"}, "destination": {"id": "po"}}]}}
            """;

    @TempDir
    Path folder;

    final Planner planner =
            new Planner(Catalog.load(getClass().getClassLoader()).with(Act.class), Clock.systemUTC());
    final List<String> requests = new CopyOnWriteArrayList<>();

    @Test
    void aRunThatSucceedsGivesItsOutputAndTheOriginal() throws IOException {
        try (TestFlow flow = start(step(INNER).with("greeting", "hi"))) {
            flow.feed("in", textFile("a\nb", "kind", "x")).finish();
            assertThat(flow.texts("output")).containsExactly("a", "b");
            assertThat(flow.at("output").getFirst().layers().toMap())
                    .containsAllEntriesOf(Map.of("output.port.name", "ok", "said", "hi", "kind", "x"));
            assertThat(flow.texts("original")).containsExactly("a\nb");
            assertThat(flow.at("original").getFirst().attribute("output.port.name"))
                    .isNull();

            Status status = flow.engine().status();
            assertThat(status.counters()).containsAllEntriesOf(Map.of("Acted", 2L, "Successful Invocations", 1L));
            Status.Step shown = status.steps().stream()
                    .filter(each -> each.id().equals("Run"))
                    .findFirst()
                    .orElseThrow();
            assertThat(shown.taken()).isEqualTo(1);
            assertThat(shown.sent()).isEqualTo(Map.of("original", 1L, "output", 2L));
        }
    }

    @Test
    void aFailedRunGivesOnlyItsInputBack() throws IOException {
        try (TestFlow flow = start(step(INNER))) {
            flow.feed("in", textFile("a\nfail"), textFile("b"), textFile("c\nthrow"))
                    .finish();
            assertThat(flow.texts("output")).containsExactly("b");
            assertThat(flow.texts("original")).containsExactly("b");
            assertThat(flow.texts("failure")).containsExactly("a\nfail", "c\nthrow");
            assertThat(flow.at("failure"))
                    .extracting(file -> file.attribute("failure.port.name"))
                    .containsExactly("bad", null);
            assertThat(flow.at("failure").getFirst().attribute("failure.reason"))
                    .endsWith("reached the failure port \"bad\". It is bad.");
            assertThat(flow.at("failure").getLast().attribute("failure.reason"))
                    .isEqualTo("Outer / Run / Act (Act): It broke.");
            assertThat(flow.engine().status().counters())
                    .containsAllEntriesOf(Map.of("Acted", 1L, "Failed Invocations", 2L));
        }
    }

    @Test
    void aPortThatIsNoFailurePortIsOutput() throws IOException {
        try (TestFlow flow = start(step(INNER).with("Failure Ports", null))) {
            flow.feed("in", textFile("a\nfail")).finish();
            assertThat(flow.at("output"))
                    .extracting(file -> file.attribute("output.port.name"))
                    .containsExactlyInAnyOrder("ok", "bad");
        }
    }

    @Test
    void aSlowRunGoesToTimeout() throws IOException {
        try (TestFlow flow = start(step(INNER).with("Dataflow Timeout", "200 ms"))) {
            flow.feed("in", textFile("a\nhang")).finish();
            assertThat(flow.texts("timeout")).containsExactly("a\nhang");
            assertThat(flow.at("output")).isEmpty();
            assertThat(flow.at("original")).isEmpty();
        }
    }

    @Test
    void duringAnOutageTheInputWaits() throws IOException {
        try (TestFlow flow = start(step(INNER))) {
            flow.feed("in", textFile("away"))
                    .await("the outage is reported", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst()).contains("its data stays in its queue", "The server is away");
            assertThat(flow.queued("in -> Run")).isEqualTo(1);
            assertThat(flow.at("failure")).isEmpty();
        }
    }

    @Test
    void failureCanBeRetried() throws IOException {
        ProcessorSpec retried = step(INNER)
                .retrying("failure")
                .with(ProcessorSpec.RETRY_COUNT, "2")
                .with(ProcessorSpec.PENALTY, "1 ms");
        try (TestFlow flow = start(retried)) {
            flow.feed("in", textFile("fail")).finish();
            assertThat(flow.texts("failure")).containsExactly("fail");
            assertThat(flow.engine().status().counters()).containsEntry("Failed Invocations", 3L);
        }
    }

    @Test
    void theInputPortCanDependOnTheFlowFile() throws IOException {
        String two = "inputs: {left: {to: l}, right: {to: r}}\noutputs: [l, r]";
        ProcessorSpec step = step(two)
                .with("Failure Ports", null)
                .with("Input Port", "${side}")
                .with("Content Storage Strategy", "Store Content on Heap")
                .with("Max Input FlowFile Size", "3 B");
        try (TestFlow flow = start(step)) {
            flow.feed(
                            "in",
                            textFile("1", "side", "right"),
                            textFile("2", "side", "lefft"),
                            textFile("3"),
                            textFile("four", "side", "left"))
                    .finish();
            assertThat(flow.at("output"))
                    .extracting(file -> file.attribute("output.port.name"))
                    .containsExactly("r");
            assertThat(flow.at("failure"))
                    .extracting(file -> file.attribute("failure.reason"))
                    .satisfiesExactly(
                            reason -> assertThat(reason).contains("no input port \"lefft\". Did you mean \"left\"?"),
                            reason -> assertThat(reason).contains("has the input ports \"left\", \"right\". Name one."),
                            reason -> assertThat(reason).contains("larger than \"Max Input FlowFile Size\", 3 B"));
        }
    }

    @Test
    void withNoInputTheFlowsSourceStartsRunsAndKeepsWhatFails() throws IOException {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.writeString(inbox.resolve("1"), "a\nb");
        String reading = INNER.replace("inputs: {in: {to: Split}}\n", "") + "  Read: {GetFile: {Input Directory: '"
                + inbox + "'}, routes: {success: Split}}";
        try (TestFlow flow =
                TestFlow.of(wired(step(reading))).withComponents(Act.class).start()) {
            assertThat(flow.finish().texts("output")).containsExactly("a", "b");
            assertThat(inbox).isEmptyDirectory();

            Files.move(Files.writeString(folder.resolve("2"), "c\nfail"), inbox.resolve("2"));
            flow.await("the rollback is reported", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst()).contains("stays with its source", "failure port \"bad\"");
            assertThat(flow.at("output")).hasSize(2);
            assertThat(flow.at("original")).isEmpty();
            assertThat(flow.at("failure")).isEmpty();
            assertThat(inbox.resolve("2")).exists();
        }
    }

    @Test
    void aRunTakesNoMoreThanItMayToFillABin() throws IOException {
        String merging = """
                outputs: [ok]
                steps:
                  Make: {GenerateFlowFile: {Custom Text: x}, Run Schedule: 1 hour, routes: {success: Merge}}
                  Merge: {MergeContent: {Minimum Number of Entries: 100}, routes: {merged: ok}, terminate: [original, failure]}
                """;
        ProcessorSpec step = step(merging)
                .with("Failure Ports", null)
                .with("Max Ingest FlowFiles", "3")
                .with(ProcessorSpec.RUN_SCHEDULE, "1 ms");
        try (TestFlow flow = TestFlow.of(wired(step)).start()) {
            flow.await("a bin is merged", () -> !flow.at("output").isEmpty());
            assertThat(flow.texts("output").getFirst()).isEqualTo("xxx");
        }
    }

    @Test
    void aFlowCanRunAnother() throws IOException {
        Files.writeString(folder.resolve("deep.yaml"), INNER);
        String middle = """
                inputs: {in: {to: Run}}
                outputs: [done]
                steps:
                  Run: {ExecuteStateless: {Dataflow File: deep.yaml, Failure Ports: bad}, routes: {output: done}, terminate: [original, failure, timeout]}
                """;
        try (TestFlow flow = start(step(middle).with("Failure Ports", null))) {
            flow.feed("in", textFile("a"), textFile("fail")).finish();
            assertThat(flow.texts("output")).containsExactly("a");
            assertThat(flow.texts("failure")).containsExactly("fail");
        }
    }

    @Test
    void whatDoesNotFitIsRefusedOnTheStep() throws IOException {
        assertThat(errors(step(INNER).with("Failure Ports", "bda")))
                .contains("\"Failure Ports\": the flow has no output port \"bda\".");
        assertThat(errors(step(INNER).with("Input Port", "inn"))).contains("no input port \"inn\"");
        assertThat(errors(step("outputs: [bad]"))).contains("the flow has no input port. Add one");
        assertThat(errors(step(INNER).with("Dataflow File", "nowhere.json")))
                .contains("cannot be loaded: nowhere.json: there is no such file.");
        assertThat(errors(step(INNER.replace("Count: 1", "Count: x"))))
                .contains("inner.yaml:6: Outer / Run / Split (SplitText)");
        String itself =
                "inputs: {in: {to: Run}}\noutputs: [bad]\nsteps: {Run: {ExecuteStateless: {Dataflow File: inner.yaml}, terminate: [original, output, failure, timeout]}}";
        assertThat(errors(step(itself))).contains("more than 8 deep");
    }

    @Test
    void aSecretGoesOnlyIntoASensitiveParameter() throws IOException {
        var context = ParameterContext.of("c", Parameter.secret("key", "hunter2"));
        Function<ProcessorSpec, Review> review =
                step -> planner.review(Flow.of(fed(step).withParameterContext("c"), context));
        assertThat(review.apply(sensitive(step(INNER), "token")).problems()).isEmpty();
        assertThat(review.apply(sensitive(step(INNER), "greeting")).errors().toString())
                .contains("its value is sensitive, and the flow's parameter is not")
                .doesNotContain("hunter2");
        assertThat(review.apply(step(INNER).with("greetin", "x")).warnings().toString())
                .contains("no such parameter. Did you mean \"greeting\"?");
    }

    @Test
    void aRegistrysFlowIsLoadedOnceAndNeverByACheck() throws IOException {
        String flows = "/nifi-registry-api/buckets/b1/flows";
        HttpServer server = serve(Map.of(
                "/nifi-registry-api/buckets",
                "[{\"identifier\": \"b1\", \"name\": \"Payments\"}]",
                flows,
                "[{\"identifier\": \"f1\", \"name\": \"Pass on\"}]",
                flows + "/f1/versions/1",
                SNAPSHOT.formatted("first"),
                flows + "/f1/versions/latest",
                SNAPSHOT.formatted("newest"),
                flows + "/f2/versions/1",
                PART));
        try {
            ProcessorSpec step = ProcessorSpec.of("Run", "org.apache.nifi.processors.stateless.ExecuteStateless")
                    .with("Dataflow Specification Strategy", "Use NiFi Registry")
                    .with("Registry URL", url(server) + "/nifi-registry/")
                    .with("Registry Bucket", "Payments")
                    .with("Flow Name", "Pass on");
            assertThat(planner.inspect(Flow.of(fed(step))).problems().toString())
                    .contains("the flow that it runs was not checked");
            assertThat(requests).isEmpty();

            Review first = planner.revise(Flow.of(fed(step)), null, Set.of());
            assertThat(planner.revise(Flow.of(fed(step)), first, Set.of()).problems())
                    .isEmpty();
            assertThat(requests).hasSize(4);

            assertThat(portReached(step)).isEqualTo("newest");
            assertThat(portReached(step.with("Flow Version", "1"))).isEqualTo("first");
            assertThat(errors(step.with("Flow Name", "Pass in")))
                    .contains("the registry has no flow \"Pass in\". Did you mean \"Pass on\"?");
            assertThat(errors(step.with("Flow Version", "7"))).contains("/versions/7 answers with status 404.");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aFlowCanComeFromAUrl() throws IOException {
        HttpServer server = serve(Map.of("/inner.yaml", INNER));
        try {
            ProcessorSpec step = ProcessorSpec.of("Run", "ExecuteStateless");
            assertThat(portReached(step.with("Dataflow File", url(server) + "/inner.yaml")))
                    .isEqualTo("ok");
            assertThat(errors(step.with("Dataflow File", url(server) + "/gone?token=hunter2")))
                    .contains("/gone answers with status 404.")
                    .doesNotContain("hunter2");
            assertThat(errors(step.with("Dataflow File", url(server) + "/endless")
                            .with("Communications Timeout", "100 ms")))
                    .contains("did not answer in full within 100 ms");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aServerSuppliesItsOwnRegistry() {
        FlowRegistry own = (bucket, name, version) -> FlowReader.read(
                "own.yaml", ("inputs: {in: {to: " + name + "}}\noutputs: [" + name + "]").getBytes(UTF_8));
        ProcessorSpec step = ProcessorSpec.of("Run", "ExecuteStateless")
                .with("Dataflow Specification Strategy", "Use NiFi Registry")
                .with("Registry Bucket", "b")
                .with("Flow Name", "mine");
        var served = new Planner(
                Catalog.load(getClass().getClassLoader()), Clock.systemUTC(), new InnerFlows(Clock.systemUTC(), own));
        assertThat(served.plan(Flow.of(fed(step))).nodes())
                .extracting(NodePlan::path)
                .contains("Outer / Run / mine");
        assertThat(errors(step)).contains("no registry is known here");
    }

    ProcessorSpec step(String inner) throws IOException {
        Path file = Files.writeString(folder.resolve("inner.yaml"), inner);
        return ProcessorSpec.of("Run", "ExecuteStateless")
                .with("Dataflow File", file.toString())
                .with("Failure Ports", "bad");
    }

    static ProcessorSpec sensitive(ProcessorSpec step, String property) {
        return step.with(
                step.configuration().with(property, new PropertyValue("#{key}", true, false, Location.NOWHERE)));
    }

    static Group wired(ProcessorSpec step) {
        Group group = Group.of("Outer", step);
        for (String route : List.of("original", "output", "failure", "timeout"))
            group = group.with(Port.output(route), Connection.of("Run", route, route));
        return group;
    }

    static Group fed(ProcessorSpec step) {
        return wired(step).with(Port.input("in"), Connection.of("in", "Run"));
    }

    static TestFlow start(ProcessorSpec step) {
        return TestFlow.of(fed(step)).withComponents(Act.class).start();
    }

    static @Nullable String portReached(ProcessorSpec step) {
        try (TestFlow flow = start(step)) {
            return flow.feed("in", textFile("a"))
                    .finish()
                    .at("output")
                    .getFirst()
                    .attribute("output.port.name");
        }
    }

    /** Also checks that the step is blamed, and kept from running. */
    String errors(ProcessorSpec step) {
        Review review = planner.review(Flow.of(fed(step)));
        assertThat(review.errors()).extracting(Problem::elementId).containsOnly("Run");
        assertThat(review.runnable().nodes())
                .filteredOn(node -> node.id().equals("Run"))
                .extracting(NodePlan::valid)
                .containsExactly(false);
        return review.errors().toString();
    }

    HttpServer serve(Map<String, String> documents) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    String path = exchange.getRequestURI().getPath();
                    requests.add(path);
                    exchange.sendResponseHeaders(documents.containsKey(path) || path.equals("/endless") ? 200 : 404, 0);
                    exchange.getResponseBody()
                            .write(documents.getOrDefault(path, " ").getBytes(UTF_8));
                    exchange.getResponseBody().flush();
                    if (!path.equals("/endless")) exchange.close();
                });
        server.start();
        return server;
    }

    static String url(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }
}
