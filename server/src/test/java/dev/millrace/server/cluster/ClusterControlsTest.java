package dev.millrace.server.cluster;

import static dev.millrace.server.cluster.ClusterTest.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.server.Answer;
import dev.millrace.server.Client;
import dev.millrace.server.Events;
import dev.millrace.server.TestServer;
import dev.millrace.server.flow.ComponentState;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.watch.Statistics;
import dev.millrace.server.watch.TappedFlowFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What people do by hand to the steps of two nodes. Every call goes to the one that is not the primary. */
@Tag("slow")
class ClusterControlsTest {
    static final String FLOW = """
            name: By hand
            parameters: {folder: ""}
            steps:
              List:
                ListFile: {Input Directory: "#{folder}", Input Directory Location: Remote}
                Execution: PRIMARY
                State: DISABLED
              Make:
                GenerateFlowFile: {Custom Text: made}
                State: DISABLED
              Count:
                UpdateAttribute: {Store State: Store state locally, Stateful Variables Initial Value: "0", seen: "${getStateValue('seen'):plus(1)}"}
                State: DISABLED
                terminate: [success, set state fail]
              Feed:
                GenerateFlowFile: {Custom Text: fed}
                State: DISABLED
              Hang:
                Hang:
                State: DISABLED
              Tick:
                GenerateFlowFile: {Custom Text: tick}
                State: DISABLED
              End:
                UpdateAttribute:
                State: DISABLED
                terminate: [success]
            connections:
              - {id: listed, from: List, routes: [success], to: End, Load Balance Strategy: ROUND_ROBIN}
              - {id: made, from: Make, routes: [success], to: Count}
              - {id: fed, from: Feed, routes: [success], to: Hang}
              - {id: ticked, from: Tick, routes: [success], to: End}
            """;

    @TempDir
    static Path folder;

    static SecuredKafka kafka;
    static TestServer primary;
    static TestServer worker;
    static Client api;

    /** Returns only when it is interrupted. */
    public static final class Hang implements Processor {
        @Override
        public Set<Route> routes() {
            return Set.of();
        }

        @Override
        public void process(List<FlowFile> batch, Output out) throws IOException {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }
    }

    @BeforeAll
    static void start() throws Exception {
        kafka = new SecuredKafka(folder.resolve("kafka"));
        kafka.grant("test", EnumSet.allOf(SecuredKafka.Grant.class));
        Path inbox = Files.createDirectory(folder.resolve("in"));
        Files.setLastModifiedTime(
                Files.writeString(inbox.resolve("a"), "a"),
                FileTime.from(Instant.now().minusSeconds(600)));
        primary = node("primary");
        await(() -> primary.admin().get("/api/cluster", ClusterView.class).nodes().stream()
                .anyMatch(ClusterView.NodeView::primary));
        worker = node("worker");
        api = worker.admin();
        await(() -> api.get("/api/cluster", ClusterView.class).nodes().stream()
                                .filter(node -> node.share() != null)
                                .count()
                        == 2
                && statistics(primary.admin(), "").missing().isEmpty());
        tell("enable", "List", "Make", "Count", "Feed", "Hang", "Tick", "End").succeeded();
    }

    @AfterAll
    static void stop() {
        Stream.of(worker, primary).filter(Objects::nonNull).forEach(TestServer::close);
        kafka.close();
        assertThat(Stream.of(worker, primary).flatMap(node -> node.log().stream()))
                .noneMatch(line -> line.contains("authoriz"));
    }

    @Test
    void aPrimarysStepRunsOnceOnThePrimaryAndListsAgainWhenItsStateIsCleared() throws Exception {
        try (Events<TappedFlowFile> tap = api.events("/api/queues/listed/tap", TappedFlowFile.class)) {
            tell("run-once", "List").succeeded();
            assertThat(tap.next().node()).isEqualTo("primary");
        }
        await(() -> queued("listed", "") == 1 && !state("List", "").isEmpty());
        assertThat(state("List", "")).isEqualTo(state("List", "?node=primary"));
        assertThat(state("List", "?node=worker")).isEmpty();

        api.delete("/api/states/List").succeeded();
        assertThat(state("List", "")).isEmpty();
        tell("run-once", "List").succeeded();
        await(() -> queued("listed", "") == 2);
        assertThat(api.delete("/api/queues/listed/flowfiles")
                        .json()
                        .get("dropped")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void anyOtherRunsOnceOnEachNodeWhichHasAStateOfItsOwn() throws Exception {
        tell("run-once", "Make").succeeded();
        await(() -> queued("made", "?node=primary") == 1 && queued("made", "?node=worker") == 1);
        tell("start", "Count").succeeded();
        await(() -> state("Count", "").size() == 2);
        assertThat(state("Count", "")).isEqualTo(Map.of("[primary] seen", "1", "[worker] seen", "1"));
        assertThat(state("Count", "?node=primary")).isEqualTo(Map.of("seen", "1"));
        JsonNode count = api.get("/nifi-api/process-groups/root/processors")
                .json()
                .get("processors")
                .valueStream()
                .filter(each -> each.at("/component/name").asString().equals("Count"))
                .findAny()
                .orElseThrow();
        assertThat(api.get("/nifi-api/processors/" + count.get("id").asString() + "/state")
                        .json()
                        .at("/componentState/localState/state"))
                .extracting(entry -> entry.get("clusterNodeId").asString())
                .containsExactlyInAnyOrder(idOf(primary), idOf(worker));

        assertThat(api.delete("/api/states/Count").refusal(409)).contains("is running");
        assertThat(state("Count", "")).hasSize(2);
        tell("stop", "Count").succeeded();
        api.delete("/api/states/Count").succeeded();
        assertThat(state("Count", "")).isEmpty();
    }

    @Test
    void terminateEndsTheCallsOfEveryNodeAndKeepsTheirData() throws Exception {
        tell("run-once", "Feed").succeeded();
        await(() -> queued("fed", "") == 2);
        tell("start", "Hang").succeeded();
        await(() -> statistics(api, "").steps().get("Hang").activeCalls() == 2);
        tell("terminate", "Hang").succeeded();
        await(() -> statistics(api, "").steps().get("Hang").activeCalls() == 0);
        assertThat(statistics(api, "").steps().get("Hang").running()).isFalse();
        assertThat(queued("fed", "")).isEqualTo(2);
    }

    @Test
    void aTapShowsWhatPassesOnEveryNodeOrOnOne() throws Exception {
        try (Events<TappedFlowFile> all = api.events("/api/queues/ticked/tap", TappedFlowFile.class);
                Events<TappedFlowFile> one = api.events("/api/queues/ticked/tap?node=primary", TappedFlowFile.class)) {
            tell("run-once", "Tick").succeeded();
            assertThat(List.of(all.next(), all.next()))
                    .extracting(TappedFlowFile::node)
                    .containsExactlyInAnyOrder("primary", "worker");
            TappedFlowFile far = one.next();
            assertThat(far.node()).isEqualTo("primary");
            assertThat(api.get("/api/" + far.flowFile().content() + "/download").text())
                    .isEqualTo("tick");
        }
        assertThat(api.get("/api/queues/Tick/tap").refusal(400)).isEqualTo("Only a connection can be tapped.");
    }

    static TestServer node(String name) throws IOException {
        return ClusterTest.node(
                folder.resolve(name),
                FLOW,
                Map.of("folder", folder.resolve("in").toString()),
                kafka.options("test", ClusterTest.SECRET, Map.of()),
                Hang.class);
    }

    static String idOf(TestServer node) {
        return node.server().workspace().engine().nodeId();
    }

    static Answer tell(String verb, String... steps) {
        return api.post("/api/flow/" + verb, Map.of("ids", steps));
    }

    static Statistics statistics(Client node, String query) {
        return node.get("/api/statistics" + query, Statistics.class);
    }

    static long queued(String connection, String query) {
        return statistics(api, query).queues().get(connection).count();
    }

    static Map<String, String> state(String step, String query) {
        return api.get("/api/states/" + step + query, ComponentState.class).entries();
    }
}
