package dev.millrace.server.cluster;

import static dev.millrace.server.TestServer.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cluster.ClusterOptions;
import dev.millrace.server.Answer;
import dev.millrace.server.Client;
import dev.millrace.server.TestServer;
import dev.millrace.server.http.Role;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.provenance.LineageGraph;
import dev.millrace.server.provenance.ProvenanceEvent;
import dev.millrace.server.provenance.ProvenancePage;
import dev.millrace.server.watch.QueueListing;
import dev.millrace.server.watch.Statistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Two servers in one process, on a real broker that allows them only what the docs ask for. The tests follow one flow through its life. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    static final String SECRET = "sixteen characters or more";
    static final String FLOW = """
            name: Shared
            # Kept on every node.
            parameters: {text: unset, key: {sensitive: true}}
            steps:
              Make:
                GenerateFlowFile: {Custom Text: "#{text}", Batch Size: 120}
                Execution: PRIMARY
                Run Schedule: 1 hour
                State: DISABLED
              Work:
                UpdateCounter: {Counter Name: worked, Delta: 1}
                State: DISABLED
              End:
                UpdateAttribute:
                State: DISABLED
                terminate: [success]
            connections:
              - {id: spread, from: Make, routes: [success], to: Work, Load Balance Strategy: ROUND_ROBIN}
              - {id: done, from: Work, routes: [success], to: End}
            """;

    @TempDir
    static Path folder;

    static SecuredKafka kafka;
    static TestServer first;
    static TestServer second;
    static Client one;
    static Client two;

    @BeforeAll
    static void start() throws Exception {
        kafka = new SecuredKafka(folder.resolve("kafka"));
        kafka.grant("test", EnumSet.allOf(SecuredKafka.Grant.class));
        first = node("one", FLOW, Map.of("text", "hello", "key", "hunter2"), SECRET);
        second = node("two", "name: Another\n", Map.of(), SECRET);
        one = first.admin();
        two = second.admin();
    }

    @AfterAll
    static void stop() {
        Stream.of(second, first).filter(Objects::nonNull).forEach(TestServer::close);
        kafka.close();
    }

    @Test
    @Order(1)
    void aLaterNodeTakesTheClustersFlowAndLeavesItsOwnFile() throws Exception {
        assertThat(second.server().workspace().current().text())
                .contains("# Kept on every node.", "hello")
                .doesNotContain("hunter2");
        assertThat(two.get("/api/flow").json().get("revision"))
                .isEqualTo(one.get("/api/flow").json().get("revision"));
        assertThat(second.log()).anyMatch(line -> line.contains("The cluster's flow differs"));
        assertThat(first.log()).noneMatch(line -> line.contains("differs"));
        assertThat(folder.resolve("two/flow.yaml")).hasContent("name: Another");
        assertThatThrownBy(() -> node("three", FLOW, Map.of(), "some other long secret"))
                .hasMessageContaining("has another secret");
        await(() -> one.get("/api/cluster", ClusterView.class).nodes().stream()
                                .filter(node -> node.share() != null)
                                .count()
                        == 2
                && one.get("/api/cluster", ClusterView.class).nodes().stream().anyMatch(ClusterView.NodeView::primary));
    }

    @Test
    @Order(2)
    void aSessionHoldsOnEveryNodeUntilItIsEnded() throws Exception {
        Client here = first.as(Role.VIEWER);
        Client there = second.anonymous().withToken(here.headers().get("Cookie").split("=")[1]);
        await(() -> there.get("/api/session").status() == 200);
        there.delete("/api/session").succeeded();
        await(() -> here.get("/api/session").status() == 401);
    }

    @Test
    @Order(3)
    void whatWaitsInKafkaIsShownAsItsConnectionAndKeepsThatInTheFlow() throws Exception {
        two.post("/api/flow/enable", Map.of("ids", List.of("Make", "Work", "End")))
                .succeeded();
        one.post("/api/flow/start", Map.of("ids", List.of("Make"))).succeeded();
        await(() -> statistics("").queues().get("spread").count() == 120);
        assertThat(statistics("").steps()).containsOnlyKeys("Make", "Work", "End");
        assertThat(statistics("").queues()).containsOnlyKeys("spread", "done");
        assertThat(listed("spread")).hasSize(120);
        assertThat(two.get("/api/queues/spread/diagnosis").text()).contains("is not running");
        assertThat(edit(two, Map.of("type", "remove", "ids", List.of("spread"))).refusal(409))
                .endsWith("holds 120 FlowFiles in the cluster, so it cannot be removed. Let it drain, or empty it.");
    }

    @Test
    @Order(4)
    void queuesCountersAndProvenanceSpanTheNodes() throws Exception {
        one.post("/api/flow/start", Map.of("ids", List.of("Work"))).succeeded();
        await(() -> statistics("").queues().get("done").count() == 120);
        assertThat(statistics("").counters()).containsEntry("worked", 120L);
        assertThat(List.of("one", "two"))
                .allMatch(
                        node -> statistics("?node=" + node).queues().get("done").count() > 0);
        List<QueueListing.QueuedFlowFile> waiting = listed("done");
        assertThat(waiting).hasSize(120);
        for (var file : List.of(waiting.getFirst(), waiting.getLast())) {
            assertThat(one.get("/api/" + file.flowFile().content() + "/download")
                            .text())
                    .isEqualTo("hello");
        }

        ProvenancePage page = one.get("/api/provenance/events?component=Work", ProvenancePage.class);
        List<ProvenanceEvent> rest = two.get(
                        "/api/provenance/events?component=Work&before=" + encode(page.next()), ProvenancePage.class)
                .events();
        assertThat(Stream.concat(page.events().stream(), rest.stream()).map(ProvenanceEvent::flowFile))
                .hasSize(120)
                .doesNotHaveDuplicates();
        for (String node : List.of("one", "two")) {
            String id = one.get("/api/provenance/events?component=Work&node=" + node, ProvenancePage.class)
                    .events()
                    .getFirst()
                    .id();
            LineageGraph graph = one.get("/api/provenance/events/" + id + "/lineage", LineageGraph.class);
            assertThat(graph.events()).extracting(ProvenanceEvent::componentId).containsOnly("Make", "spread", "Work");
            assertThat(graph.links()).hasSize(graph.events().size() - 1);
            assertThat(one.get("/api/provenance/events/" + id + "/after/download")
                            .text())
                    .isEqualTo("hello");
        }

        two.delete("/api/counters?name=worked").succeeded();
        assertThat(statistics("").counters()).containsEntry("worked", 0L);
        assertThat(one.get("/api/bulletins").text()).contains("[two] The cluster's flow differs");
        one.get("/api/statistics/history").succeeded();
        assertThat(one.get("/nifi-api/flow/status")
                        .json()
                        .at("/controllerStatus/flowFilesQueued")
                        .asInt())
                .isEqualTo(120);
        assertThat(one.get("/api/statistics?node=nine").refusal(404))
                .isEqualTo("The cluster has no node \"nine\". Its nodes are one, two.");
    }

    @Test
    @Order(5)
    void anEditCanBeUndoneOnAnotherNode() throws Exception {
        long revision = edit(one, Map.of("type", "update", "id", "End", "set", Map.of("comments", "Noted")))
                .json()
                .get("revision")
                .asLong();
        two.post("/api/flow/undo", Map.of("revision", revision)).succeeded();
        await(() -> first.server().workspace().current().revision() == revision + 1);
        assertThat(first.server().workspace().current().text()).doesNotContain("Noted");
    }

    @Test
    @Order(6)
    void nifisClientsSeeEachNode() {
        JsonNode nodes = one.get("/nifi-api/controller/cluster").json().at("/cluster/nodes");
        assertThat(nodes).extracting(node -> node.get("status").asString()).containsExactly("CONNECTED", "CONNECTED");
        assertThat(nodes)
                .filteredOn(node -> node.get("roles").toString().contains("Primary Node"))
                .hasSize(1);
        assertThat(one.get("/nifi-api/flow/cluster/summary")
                        .json()
                        .at("/clusterSummary/connectedNodes")
                        .asString())
                .isEqualTo("2 / 2");

        String status = "/nifi-api/flow/process-groups/root/status";
        assertThat(one.get(status).text()).doesNotContain("nodeSnapshots");
        JsonNode nodewise = one.get(status + "?nodewise=true").json().get("processGroupStatus");
        assertThat(nodewise.at("/aggregateSnapshot/flowFilesQueued").asInt()).isEqualTo(120);
        JsonNode ofTwo = nodewise.at("/nodeSnapshots/1");
        String id = ofTwo.get("nodeId").asString();
        long queued = statistics("?node=two").queues().get("done").count();
        assertThat(ofTwo.get("apiPort").asInt()).isEqualTo(second.url().getPort());
        assertThat(ofTwo.at("/statusSnapshot/flowFilesQueued").asLong()).isEqualTo(queued);
        assertThat(one.get(status + "?clusterNodeId=" + id)
                        .json()
                        .at("/processGroupStatus/aggregateSnapshot/flowFilesQueued")
                        .asLong())
                .isEqualTo(queued);
        assertThat(one.get(status + "?nodewise=true&clusterNodeId=" + id).refusal(400))
                .isEqualTo("Give either nodewise or clusterNodeId, not both.");
        assertThat(one.get(status + "?clusterNodeId=nine").refusal(404))
                .isEqualTo("The cluster has no node with the id nine.");

        assertThat(one.get("/nifi-api/counters?nodewise=true").json().at("/counters/nodeSnapshots"))
                .extracting(node -> node.at("/snapshot/counters/0/name").asString())
                .containsExactly("worked", "worked");
        JsonNode jvms =
                one.get("/nifi-api/system-diagnostics?nodewise=true").json().get("systemDiagnostics");
        assertThat(jvms.at("/aggregateSnapshot/maxHeapBytes").asLong())
                .isEqualTo(2 * jvms.at("/nodeSnapshots/1/snapshot/maxHeapBytes").asLong());

        String queue = "/nifi-api/flowfile-queues/"
                + ofTwo.at("/statusSnapshot/connectionStatusSnapshots/1/id").asString();
        JsonNode listed = one.post(queue + "/listing-requests").json().at("/listingRequest/flowFileSummaries");
        JsonNode far = listed.valueStream()
                .filter(file -> file.get("clusterNodeId").asString().equals(id))
                .findAny()
                .orElseThrow();
        assertThat(one.get(queue + "/flowfiles/" + far.get("uuid").asString() + "/content?clusterNodeId=" + id)
                        .text())
                .isEqualTo("hello");
    }

    @Test
    @Order(7)
    void aNodeThatIsDownIsNamedAndItsQueuesWaitForIt() throws Exception {
        long own = statistics("?node=one").queues().get("done").count();
        second.close();
        await(() -> statistics("").missing().equals(List.of("two")));
        assertThat(statistics("").queues().get("done").count()).isEqualTo(own);
        assertThat(one.get("/api/provenance/events").text()).contains("No answer comes from the node two");
        second = second.restart();
        await(() -> statistics("").missing().isEmpty());
        assertThat(one.delete("/api/queues/done/flowfiles")
                        .json()
                        .get("dropped")
                        .asInt())
                .isEqualTo(120);
    }

    @Test
    @Order(8)
    void aNodeRetiresAndKafkaHasDeniedNothing() throws Exception {
        one.post("/api/flow/stop", Map.of("ids", List.of("Make"))).succeeded();
        one.post("/api/flow/run-once", Map.of("ids", List.of("Make"))).succeeded();
        await(() -> statistics("").queues().get("done").count() == 120
                && statistics("").queues().get("spread").count() == 0);
        second.admin().post("/api/cluster/retirement").succeeded();
        await(() -> statistics("?node=one").queues().get("done").count() == 120);
        assertThat(Stream.concat(first.log().stream(), second.log().stream()))
                .noneMatch(line -> line.contains("authoriz"));
    }

    static TestServer node(String name, String flow, Map<String, String> parameters, String secret) throws IOException {
        return node(folder.resolve(name), flow, parameters, kafka.options("test", secret, Map.of()));
    }

    /** It is named after its folder. */
    static TestServer node(
            Path home, String flow, Map<String, String> parameters, ClusterOptions cluster, Class<?>... components)
            throws IOException {
        Path file = Files.writeString(Files.createDirectories(home).resolve("flow.yaml"), flow);
        return TestServer.start(
                home,
                options -> options.withFlow(file, parameters)
                        .inCluster(new NodeOptions(cluster, home.getFileName().toString())),
                components);
    }

    static Statistics statistics(String query) {
        return one.get("/api/statistics" + query, Statistics.class);
    }

    static List<QueueListing.QueuedFlowFile> listed(String queue) {
        String path = "/api/queues/" + queue + "/flowfiles";
        var all = new ArrayList<>(two.get(path, QueueListing.class).flowFiles());
        all.addAll(one.get(path + "?after=" + all.getLast().position(), QueueListing.class)
                .flowFiles());
        assertThat(all).extracting(file -> file.flowFile().excerpt()).containsOnly("hello");
        return all;
    }

    static Answer edit(Client node, Map<String, Object> edit) {
        return node.post(
                "/api/flow/edits",
                Map.of("revision", node.get("/api/flow").json().get("revision"), "edits", List.of(edit)));
    }

    static void await(Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40); !condition.call(); Thread.sleep(100)) {
            if (System.nanoTime() > deadline) throw new AssertionError("It never came to that.");
        }
    }
}
