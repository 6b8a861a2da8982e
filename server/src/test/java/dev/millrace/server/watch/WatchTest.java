package dev.millrace.server.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.Answer;
import dev.millrace.server.Events;
import dev.millrace.server.http.Role;
import dev.millrace.server.watch.PreviewRequest.GivenFlowFile;
import dev.millrace.server.watch.PreviewResult.PreviewStep;
import dev.millrace.server.watch.QueueListing.QueuedFlowFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statistics, queues, taps and previews of a flow on a real server. */
@Tag("slow")
class WatchTest {
    static final String FLOW = """
            steps:
              Read:
                GetFile: {Input Directory: "#{in}", Batch Size: 1}
                routes: {success: {step: Extract, Back Pressure Object Threshold: 2}}
              Extract:
                EvaluateJsonPath: {Destination: flowfile-attribute, total: $.total}
                routes: {matched: {step: Mark, Back Pressure Object Threshold: 2}}
                terminate: [failure, unmatched]
              Mark:
                UpdateAttribute: {double: "${total:multiply(2)}"}
                routes: {success: Write}
              Write:
                PutFile: {Directory: "#{out}"}
                terminate: [success, failure]
            """;

    @TempDir
    Path folder;

    Watched flow;

    @BeforeEach
    void start() throws IOException {
        flow = new Watched(folder, FLOW);
    }

    @AfterEach
    void stop() {
        flow.close();
    }

    @Test
    void streamsAllAtFirstAndThenWhatChanged() throws Exception {
        flow.await(now -> now.steps().values().stream().allMatch(StepStatistics::running));
        try (Events<Statistics> stream =
                flow.server.as(Role.VIEWER).events("/api/statistics/stream", Statistics.class)) {
            Statistics first = stream.next();
            assertThat(first.complete()).isTrue();
            assertThat(first.steps()).containsOnlyKeys("Read", "Extract", "Mark", "Write");

            flow.stop("Write");
            Statistics change = stream.next(next -> next.steps().containsKey("Write"));
            assertThat(change.complete()).isFalse();
            assertThat(change.steps()).doesNotContainKeys("Extract", "Mark");
            assertThat(change.steps().get("Write").running()).isFalse();

            flow.workspace().setEnabled("someone", List.of("Write"), false);
            stream.next(next -> next.revision() > first.revision());

            flow.put("a.json", "{\"total\": 4}");
            String queue = flow.connection("Mark", "Write");
            QueueStatistics waiting = stream.next(next -> next.queues().containsKey(queue))
                    .queues()
                    .get(queue);
            assertThat(waiting.count()).isEqualTo(1);
            assertThat(waiting.obstacle()).endsWith("Write (PutFile) is disabled");
            assertThat(flow.await(now -> now.steps().get("Mark").out() == 1)
                            .steps()
                            .get("Mark")
                            .inRate())
                    .isPositive();
        }
    }

    @Test
    void keepsWhatABulletinQuotesFromViewers() throws Exception {
        flow.put("salaries.json", "{\"total\": confidential}");
        Statistics seen = flow.await(now -> !now.bulletins().isEmpty());
        assertThat(seen.bulletins().getFirst().message()).contains("salaries.json");
        for (String path : List.of("/api/statistics", "/api/bulletins?component=Extract", "/metrics")) {
            assertThat(flow.server.as(Role.VIEWER).get(path).succeeded().text())
                    .contains("Extract")
                    .doesNotContain("salaries", "confidential");
        }
        long last = seen.bulletins().getLast().id();
        assertThat(flow.operator
                        .get("/api/bulletins?after=" + last, BulletinList.class)
                        .bulletins())
                .isEmpty();
        assertThat(flow.operator.get("/metrics").text())
                .contains("# TYPE millrace_step_failed_total counter")
                .containsPattern("millrace_step_failed_total\\{id=\"Extract\",[^}]*} 1\n")
                .containsPattern("millrace_step_out_total\\{id=\"Write\",[^}]*relationship=\"failure\"} 0\n");
        assertThat(flow.operator.delete("/api/counters?name=none").refusal(404))
                .isEqualTo("There is no counter named \"none\".");
        assertThat(flow.operator.get("/api/statistics/history?span=2m").refusal(400))
                .isEqualTo("The span must be one of 5m, 1h, 24h.");
    }

    @Test
    void followsBackPressureToTheStoppedStep() throws Exception {
        String first = flow.queue("Read", "Extract");
        assertThat(flow.operator.get(first + "/diagnosis", Diagnosis.class).stuck())
                .isFalse();
        flow.stop("Mark");
        for (int i = 0; i < 12; i++) flow.put(i + ".json", "{\"total\": 1}");
        flow.await(now -> Stream.of(flow.connection("Read", "Extract"), flow.connection("Extract", "Mark"))
                .allMatch(id -> now.queues().get(id).fill() >= 1));

        Diagnosis why = flow.server.as(Role.VIEWER).get(first + "/diagnosis", Diagnosis.class);
        assertThat(why.stuck()).isTrue();
        assertThat(why.causes())
                .extracting(Diagnosis.Cause::elementId)
                .containsExactly(flow.connection("Extract", "Mark"), "Mark");
        assertThat(why.causes().getFirst().message())
                .contains("Extract takes nothing, because the queue")
                .endsWith("is full.");
        assertThat(why.causes().getLast().message()).endsWith("Mark (UpdateAttribute) is stopped.");
        assertThat(why.advice()).isEqualTo("Start it.");
    }

    @Test
    void followsAGroupsBatchToTheFailingStepAndTapsAStatelessGroup() throws Exception {
        flow.close();
        flow = new Watched(Files.createDirectory(folder.resolve("other")), """
                steps:
                  Read:
                    GetFile: {Input Directory: "#{in}"}
                    routes: {success: Single}
                groups:
                  Single:
                    FlowFile Concurrency: SINGLE_FLOWFILE_PER_NODE
                    inputs: [in]
                    chain: [in, Stateless]
                    groups:
                      Stateless:
                        Execution Engine: STATELESS
                        inputs: [in]
                        chain: [in, Check]
                        steps:
                          Check:
                            UpdateAttribute: {number: "${filename:toDate('yyyy')}"}
                            terminate: [success]
                """);
        String inner = flow.queue("Single/Stateless/in", "Single/Stateless/Check");
        try (Events<TappedFlowFile> tap = flow.operator.events(inner + "/tap", TappedFlowFile.class)) {
            flow.put("2027", "good");
            assertThat(tap.next().flowFile().excerpt()).isEqualTo("good");
        }
        flow.put("private", "bad");
        flow.await(now -> !now.bulletins().isEmpty());
        flow.put("2028", "behind it");
        flow.awaitQueued("Read", "Single/in", 1);

        String path = flow.queue("Read", "Single/in") + "/diagnosis";
        Diagnosis why = flow.operator.get(path, Diagnosis.class);
        assertThat(why.causes().getFirst().message()).endsWith("has a batch in hand.");
        assertThat(why.causes().getLast().message()).contains("is failing", "private");
        assertThat(flow.server.as(Role.VIEWER).get(path).text())
                .contains("is failing")
                .doesNotContain("private");
        assertThat(flow.server.as(Role.VIEWER).get("/api/statistics").text()).doesNotContain("private");
    }

    @Test
    void resetsACounter() throws Exception {
        flow.close();
        flow = new Watched(Files.createDirectory(folder.resolve("other")), """
                chain: [Read, Count]
                steps:
                  Read: {GetFile: {Input Directory: "#{in}"}}
                  Count: {CountText: {}, terminate: [success, failure]}
                """);
        flow.put("a.txt", "one\ntwo\n");
        flow.await(now -> now.counters().getOrDefault("Lines Counted", 0L) == 2);
        flow.operator.delete("/api/counters?name=Lines%20Counted").succeeded();
        assertThat(flow.operator.get("/api/counters", CounterList.class).counters())
                .containsEntry("Lines Counted", 0L);
    }

    @Test
    void listsShowsDownloadsAndEmptiesAQueue() throws Exception {
        flow.stop("Write");
        flow.put("page.html", "{\"total\": 1.50, \"note\": \"<script>\"}");
        flow.awaitQueued("Mark", "Write", 1);
        flow.put("b.json", "{\"total\": 2}");
        flow.awaitQueued("Mark", "Write", 2);
        String path = flow.queue("Mark", "Write") + "/flowfiles";

        QueuedFlowFile head = flow.operator
                .get(path + "?limit=1", QueueListing.class)
                .flowFiles()
                .getFirst();
        assertThat(head.flowFile().attributes()).containsEntry("filename", "page.html");
        assertThat(flow.operator
                        .get(path + "?after=" + head.position(), QueueListing.class)
                        .flowFiles())
                .extracting(entry -> entry.flowFile().excerpt())
                .containsExactly("{\"total\": 2}");
        String content = head.flowFile().content();
        assertThat(flow.view(content, "?format=table").table().rows()).containsExactly(List.of("1.50", "<script>"));
        Answer download = flow.operator.get("/api/" + content + "/download").succeeded();
        assertThat(download.text()).isEqualTo(head.flowFile().excerpt());
        assertThat(download.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(download.header("Content-Disposition")).startsWith("attachment");

        assertThat(flow.operator.delete(path).as(EmptiedQueue.class).dropped()).isEqualTo(2);
        assertThat(flow.operator.get("/api/" + content).refusal(404)).startsWith("That FlowFile has left the queue.");
        assertThat(flow.operator.get("/api/queues/none/flowfiles").refusal(404))
                .isEqualTo("There is no queue with the id \"none\".");
    }

    @Test
    void showsAndEmptiesAnOrphan() throws Exception {
        flow.stop("Write");
        flow.put("a.json", "{\"total\": 1}");
        flow.awaitQueued("Mark", "Write", 1);
        String id = flow.connection("Mark", "Write");
        String queue = flow.queue("Mark", "Write");
        flow.close();
        flow = new Watched(folder, FLOW.replace("Write", "Save"));

        assertThat(flow.await(now -> true).queues().get(id).orphan()).isTrue();
        assertThat(flow.operator.get(queue + "/diagnosis", Diagnosis.class).advice())
                .startsWith("Bring the connection back");
        String content = flow.operator
                .get(queue + "/flowfiles", QueueListing.class)
                .flowFiles()
                .getFirst()
                .flowFile()
                .content();
        assertThat(flow.view(content, "?format=text").text()).isEqualTo("{\"total\": 1}");
        assertThat(flow.operator
                        .delete(queue + "/flowfiles")
                        .as(EmptiedQueue.class)
                        .dropped())
                .isEqualTo(1);
    }

    @Test
    void tapsAConnectionThatNothingRestsIn() throws Exception {
        try (Events<TappedFlowFile> tap =
                flow.operator.events(flow.queue("Mark", "Write") + "/tap", TappedFlowFile.class)) {
            flow.put("a.json", "{\"total\": 21}");
            FlowFileView seen = tap.next().flowFile();
            assertThat(seen.attributes()).containsEntry("double", "42");
            assertThat(flow.view(seen.content(), "").text()).isEqualTo("{\n  \"total\": 21\n}");

            flow.put("large.json", "{\"total\": 1, \"text\": \"" + "x".repeat(2 << 20) + "\"}");
            assertThat(flow.operator
                            .get("/api/" + tap.next().flowFile().content() + "/download")
                            .refusal(409))
                    .startsWith("Only the first 1 MB of");
        }
    }

    @Test
    void previewsADraftUpToTheFirstEffect() {
        List<GivenFlowFile> sample = List.of(
                new GivenFlowFile(null, "{\"total\": 4, \"tax\": 1}"),
                new GivenFlowFile(Map.of("filename", "bad"), "{"));
        var draft = new PreviewRequest("Extract", Map.of("total", "$.tax"), sample, null, null, null);
        assertThat(flow.operator.post("/api/previews", draft).refusal(403))
                .isEqualTo("Only an editor may preview changed properties.");

        List<PreviewStep> steps = flow.server
                .admin()
                .post("/api/previews", draft)
                .as(PreviewResult.class)
                .steps();
        assertThat(steps).extracting(PreviewStep::stepId).containsExactly("Extract", "Mark", "Write");
        assertThat(steps.get(0).counts()).isEqualTo(Map.of("matched", 1L, "failure", 1L));
        assertThat(steps.get(0).problem()).contains("bad went to \"failure\"");
        assertThat(steps.get(1).outputs().get("success").getFirst().attributes())
                .containsEntry("double", "2");
        assertThat(steps.get(2).problem())
                .isEqualTo("The preview stops here, since this step has an effect or keeps state.");
        assertThat(folder.resolve("out")).doesNotExist();

        var invalid = new PreviewRequest("Mark", Map.of("double", "${total:nope()}"), sample, null, null, null);
        assertThat(flow.server
                        .admin()
                        .post("/api/previews", invalid)
                        .as(PreviewResult.class)
                        .steps()
                        .getFirst()
                        .problem())
                .contains("not valid", "nope");
    }

    @Test
    void previewsWhatWaitsForAStepOrElseWhatItLastTook() throws Exception {
        var asked = new PreviewRequest("Mark", null, null, null, null, null);
        assertThat(flow.operator.post("/api/previews", asked).refusal(409)).startsWith("Nothing waits for this step");
        flow.put("a.json", "{\"total\": 3}");
        flow.await(now -> now.steps().get("Write").in() == 1);
        assertThat(doubled(asked)).isEqualTo("6");

        flow.stop("Mark");
        flow.put("b.json", "{\"total\": 5}");
        flow.awaitQueued("Extract", "Mark", 1);
        assertThat(doubled(asked)).isEqualTo("10");
        flow.awaitQueued("Extract", "Mark", 1);
    }

    private String doubled(PreviewRequest asked) {
        PreviewResult result = flow.operator.post("/api/previews", asked).as(PreviewResult.class);
        return result.steps()
                .getFirst()
                .outputs()
                .get("success")
                .getFirst()
                .attributes()
                .get("double");
    }
}
