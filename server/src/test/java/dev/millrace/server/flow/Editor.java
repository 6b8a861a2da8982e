package dev.millrace.server.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Status;
import dev.millrace.server.Answer;
import dev.millrace.server.Client;
import dev.millrace.server.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A user of the flow's routes. Its JSON has ' for quotes, and ` for apostrophes. */
final class Editor implements AutoCloseable {
    static final String FLOW = """
            # Orders, for the warehouse.
            name: Orders

            steps:
              # Never fires by itself twice.
              Make:
                GenerateFlowFile: {Custom Text: an order}
                Run Schedule: 1 hour
                routes: {success: Stamp}

              Stamp:
                UpdateAttribute:
                  stage: stamped   # read by the warehouse
                routes: {success: Done}

              Done:
                UpdateAttribute:
                terminate: [success]
            """;

    private TestServer server;

    Editor(TestServer server) {
        this.server = server;
    }

    TestServer server() {
        return server;
    }

    Client client() {
        return server.admin();
    }

    void restart() throws IOException {
        server = server.restart();
    }

    FlowView flow() {
        return client().get("/api/flow", FlowView.class);
    }

    List<String> ids() {
        return flow().elements().stream().map(ElementView::id).toList();
    }

    ElementView element(String id) {
        assertThat(ids()).contains(id);
        return flow().elements().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** Each as "property: message", or as its message. */
    List<String> problems(String id) {
        return element(id).problems().stream()
                .map(each -> (each.property() == null ? "" : each.property() + ": ") + each.message())
                .toList();
    }

    String text() {
        return client().get("/api/flow/text", FlowText.class).text();
    }

    Answer attempt(String... edits) {
        return post("edits", "{'revision': " + flow().revision() + ", 'edits': [" + String.join(", ", edits) + "]}");
    }

    FlowChange edit(String... edits) {
        return attempt(edits).as(FlowChange.class);
    }

    FlowChange update(String id, String set) {
        return edit("{'type': 'update', 'id': '" + id + "', 'set': " + set + "}");
    }

    Answer travel(String direction) {
        return post(direction, "{'revision': " + flow().revision() + "}");
    }

    Answer operate(String verb, String... ids) {
        return client().post("/api/flow/" + verb, new Selection(List.of(ids)));
    }

    Answer post(String route, String json) {
        return client().post("/api/flow/" + route, json.replace('\'', '"').replace('`', '\''));
    }

    Answer replace(String text) {
        return client().put("/api/flow/text", new Replacement(text, null, null, null, null));
    }

    /** Stops {@code Stamp}, and returns once a FlowFile waits in front of it. */
    void queueAnOrder() throws InterruptedException {
        await(() -> taken("Done") == 1);
        operate("stop", "Make", "Stamp").succeeded();
        operate("run-once", "Make").succeeded();
        await(() -> queued("Make -> Stamp") == 1);
    }

    long queued(String id) {
        return server.server().workspace().engine().listQueue(id, 100).size();
    }

    long taken(String id) {
        return server.server().workspace().engine().status().steps().stream()
                .filter(step -> step.id().equals(id))
                .mapToLong(Status.Step::taken)
                .sum();
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(30); !condition.getAsBoolean(); Thread.sleep(5))
            assertThat(System.nanoTime()).as("the time").isLessThan(end);
    }

    @Override
    public void close() {
        server.close();
    }
}
