package dev.millrace.server.provenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.engine.provenance.Event;
import dev.millrace.server.provenance.EventDetail.AttributeChange;
import dev.millrace.server.watch.FlowFileView;
import dev.millrace.server.watch.QueueListing;
import dev.millrace.server.watch.Watched;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finds, explains and replays events on a real server. */
class ProvenanceApiTest {
    static final String SEARCH = "/api/provenance/events";
    static final String READ = """
            steps:
              Read:
                GetFile: {Input Directory: "#{in}"}
                routes: {success: NEXT}
              Write:
                PutFile: {Directory: "#{out}", Conflict Resolution Strategy: replace}
                terminate: [success, failure]
            """;

    @TempDir
    Path folder;

    @Test
    void findsABadRecordAndReplaysItIntoTheMendedFlow() throws Exception {
        try (var flow = new Watched(folder, READ.replace("NEXT", "Split") + """
                  Split:
                    SplitText: {Line Split Count: 1}
                    routes: {splits: Gather}
                    terminate: [failure, original]
                  Extract:
                    EvaluateJsonPath: {Destination: flowfile-attribute, total: $.total}
                    routes: {matched: Merge}
                    terminate: [failure, unmatched]
                  Merge:
                    MergeContent: {Minimum Number of Entries: 2}
                    routes: {merged: Write}
                    terminate: [failure, original]
                funnels:
                  Gather: {to: Extract}
                """)) {
            flow.put("orders.jsonl", "{\"total\": 1}\n{\"total\": 2,\n{\"total\": 3}\n");
            flow.await(now -> now.steps().get("Write").in() == 1);

            assertThat(search(flow, "attribute=filename&value=orders.jsonl&kind=RECEIVE"))
                    .extracting(ProvenanceEvent::componentId)
                    .containsExactly("Read");
            ProvenanceEvent bad = search(flow, "attribute=filename&value=orders.jsonl&component=Extract&kind=DROP")
                    .getFirst();
            EventDetail detail = flow.operator.get(SEARCH + "/" + bad.id(), EventDetail.class);
            assertThat(detail.attributes())
                    .contains(new AttributeChange("filename", "orders.jsonl", "orders.jsonl"))
                    .filteredOn(change -> !Objects.equals(change.before(), change.after()))
                    .extracting(AttributeChange::name)
                    .containsExactly("failure.reason");
            assertThat(flow.view(detail.contentBefore().content(), "").text()).isEqualTo("{\"total\": 2,");
            assertThat(detail.replayInto()).singleElement().asString().endsWith("Extract");

            ProvenanceEvent sent = search(flow, "kind=SEND").getFirst();
            LineageGraph lineage = flow.operator.get(SEARCH + "/" + sent.id() + "/lineage", LineageGraph.class);
            assertThat(lineage.events())
                    .extracting(ProvenanceEvent::kind)
                    .contains(Event.Kind.RECEIVE, Event.Kind.JOIN);
            assertThat(lineage.events()).extracting(ProvenanceEvent::flowFile).doesNotContain(bad.flowFile());
            assertThat(lineage.links()).hasSize(lineage.events().size());

            flow.stop("Extract");
            Replayed replayed =
                    flow.operator.post(SEARCH + "/" + bad.id() + "/replay").as(Replayed.class);
            FlowFileView again = flow.operator
                    .get(flow.queue("Gather", "Extract") + "/flowfiles", QueueListing.class)
                    .flowFiles()
                    .getFirst()
                    .flowFile();
            assertThat(replayed.flowFiles())
                    .containsExactly(Map.entry(flow.connection("Gather", "Extract"), again.uuid()));
            assertThat(again.excerpt()).isEqualTo("{\"total\": 2,");
            assertThat(again.attributes())
                    .containsEntry("filename", "orders.jsonl")
                    .doesNotContainKey("failure.reason");
            assertThat(search(flow, "flowFile=" + again.uuid()))
                    .extracting(ProvenanceEvent::kind, ProvenanceEvent::parents)
                    .containsExactly(tuple(Event.Kind.REPLAY, List.of(bad.flowFile())));
        }
    }

    @Test
    void replaysWhatASourceGaveAndAStatelessRunFromItsStart() throws Exception {
        try (var flow = new Watched(folder, READ.replace("NEXT", "Inner") + """
                groups:
                  Inner:
                    Execution Engine: STATELESS
                    inputs: [in]
                    outputs: [out]
                    chain: [in, One, Two, out]
                    steps:
                      One: {UpdateAttribute: {count: "${count:replaceNull(0):plus(1)}"}}
                      Two: {UpdateAttribute: {seen: "yes"}}
                    routes: {out: Write}
                """)) {
            flow.put("a.txt", "text");
            flow.await(now -> now.steps().get("Write").in() == 1);
            for (String query : List.of("kind=RECEIVE", "attribute=seen&value=yes&kind=ROUTE")) {
                String path = SEARCH + "/" + search(flow, query).getLast().id();
                assertThat(flow.operator.get(path, EventDetail.class).replayInto())
                        .singleElement()
                        .asString()
                        .contains("Read -> ");
                flow.operator.post(path + "/replay").succeeded();
            }
            flow.await(now -> now.steps().get("Write").in() == 3);
            assertThat(search(flow, "attribute=count&value=1&kind=SEND")).hasSize(3);
        }
    }

    @Test
    void refusesWhatMakesNoSenseAndSaysWhy() throws Exception {
        String stateless = "Execution Engine: STATELESS\n" + READ.replace("NEXT", "Write");
        try (var flow = new Watched(folder, stateless)) {
            flow.put("a.txt", "text");
            flow.await(now -> now.steps().get("Write").in() == 1);
            ProvenancePage page = flow.operator.get(SEARCH + "?limit=1", ProvenancePage.class);
            assertThat(flow.operator
                            .post(SEARCH + "/" + page.next() + "/replay")
                            .refusal(409))
                    .startsWith("Nothing can wait inside a stateless group");
            assertThat(search(flow, "before=" + page.next())).hasSize(3);
            assertThat(search(flow, "from=" + Instant.now().plusSeconds(60))).isEmpty();
            assertThat(flow.operator.get(SEARCH + "?attribute=a").refusal(400))
                    .isEqualTo("Give \"attribute\" and \"value\" together.");
            assertThat(flow.operator.get(SEARCH + "/nonsense").refusal(400))
                    .isEqualTo("\"nonsense\" is not the id of an event.");
            assertThat(flow.operator.get(SEARCH + "/1-9-999999999").refusal(404))
                    .startsWith("There is no event 1-9-999999999.");
        }
    }

    private static List<ProvenanceEvent> search(Watched flow, String query) {
        return flow.operator.get(SEARCH + "?" + query, ProvenancePage.class).events();
    }
}
