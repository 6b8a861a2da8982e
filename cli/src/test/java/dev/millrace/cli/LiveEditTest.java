package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Severity;
import dev.millrace.rig.Launched;
import dev.millrace.server.Contact;
import dev.millrace.server.flow.ElementKind;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.FlowChange;
import dev.millrace.server.flow.FlowView;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Edits, starts and stops a served flow at random while data goes through it, and kills the server among that. */
@Tag("slow")
class LiveEditTest {
    static final int KILLS = 4;
    static final int EDITS_BETWEEN = 40;
    static final int LINES = 50;

    static final String FLOW = """
            # This comment outlives every edit.
            name: Lines
            steps:
              Read:
                GetFile: {Input Directory: in, Batch Size: 2}
                routes: {success: Split}
              Split:
                SplitText: {Line Split Count: 1}
                routes: {splits: Stamp}
                terminate: [original, failure]
              Stamp:
                UpdateAttribute: {filename: "${uuid}"}
                routes: {success: Merge}
              Merge:
                MergeContent: {Minimum Number of Entries: 97, Max Bin Age: 1 sec, Delimiter Strategy: Text, Demarcator: "\\n"}
                routes: {merged: Name}
                terminate: [original, failure]
              Name:
                UpdateAttribute: {filename: "${uuid}"}
                routes: {success: Write}
              Write:
                PutFile: {Directory: out}
                terminate: [success, failure]
            """;

    @TempDir
    Path folder;

    final Random random = new Random(5);
    final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final AtomicInteger edits = new AtomicInteger();
    Contact contact;
    long acknowledged;
    int files;

    @Test
    @Timeout(300)
    void noRecordIsLost() throws Exception {
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        Files.createDirectories(folder.resolve("in"));
        Files.createDirectories(folder.resolve("out"));
        for (int round = 1; round <= KILLS; round++) {
            CompletableFuture<Void> meddling;
            try (Launched server = serve()) {
                int enough = round * EDITS_BETWEEN;
                meddling = CompletableFuture.runAsync(this::meddleUntilKilled, Thread::startVirtualThread);
                server.await("edits", () -> edits.get() >= enough || meddling.isDone());
                Thread.sleep(round * 7L);
            }
            meddling.join();
            PowerCut.cutJournal(folder.resolve(".millrace"));
        }

        try (Launched server = serve()) {
            assertThat(flow().elements())
                    .flatMap(ElementView::problems)
                    .noneMatch(problem -> problem.severity() == Severity.ERROR);
            call("flow/start", Map.of("ids", List.of("root")));
            server.await("every line", () -> {
                Thread.sleep(200);
                return written().size() == files * LINES;
            });
            assertThat(server.output()).doesNotContain("FlowFiles wait in");
        }
        assertThat(folder.resolve("flow.yaml")).content().startsWith("# This comment outlives every edit.");
    }

    Launched serve() throws Exception {
        Launched server = Launched.start(folder, List.of(), "serve", "flow.yaml", "--port", "0");
        try {
            server.await("the server", () -> server.output().contains("Millrace is ready"));
            contact = Contact.find(folder.resolve(".millrace")).orElseThrow();
            assertThat(flow().revision()).as("the revision after a kill").isGreaterThanOrEqualTo(acknowledged);
            return server;
        } catch (Exception | AssertionError e) {
            server.close();
            throw e;
        }
    }

    void meddleUntilKilled() {
        try {
            while (true) {
                feed();
                meddle(flow());
            }
        } catch (IOException | InterruptedException killed) {
            // That is how a round ends.
        }
    }

    void feed() throws IOException {
        Path next = Files.write(
                folder.resolve("next"),
                IntStream.range(files * LINES, (files + 1) * LINES)
                        .mapToObj(Integer::toString)
                        .toList());
        Files.move(next, folder.resolve("in/file" + files++));
    }

    void meddle(FlowView flow) throws IOException, InterruptedException {
        String step = any(flow, ElementKind.PROCESSOR).id();
        String group = any(flow, ElementKind.GROUP).id();
        ElementView connection = any(flow, ElementKind.CONNECTION);
        switch (random.nextInt(14)) {
            case 0 -> call("flow/stop", Map.of("ids", List.of(step)));
            case 1 -> call("flow/terminate", Map.of("ids", List.of(step)));
            case 2, 3 -> call("flow/start", Map.of("ids", List.of(random.nextBoolean() ? "root" : step)));
            case 4 -> edit(flow, update(step, Map.of("name", "Step " + random.nextInt(5))));
            case 5 -> edit(flow, update("Stamp", Map.of("properties", Map.of("edit", "" + edits.get()))));
            case 6 ->
                edit(
                        flow,
                        update(
                                "Merge",
                                Map.of(
                                        "properties",
                                        Map.of("Minimum Number of Entries", "" + (50 + random.nextInt(50))))));
            case 7 ->
                edit(
                        flow,
                        update(
                                connection.id(),
                                Map.of(
                                        "options",
                                        Map.of("Back Pressure Object Threshold", "" + (200 + random.nextInt(200))))));
            case 8 -> edit(flow, Map.of("type", "enclose", "ids", List.of(step)));
            case 9 -> edit(flow, Map.of("type", "move", "ids", List.of(step), "groupId", group));
            case 10 -> insertInto(connection, flow);
            case 11 -> takeOut(step, flow);
            default -> change(random.nextInt(4) == 0 ? "flow/redo" : "flow/undo", Map.of("revision", flow.revision()));
        }
    }

    void insertInto(ElementView connection, FlowView flow) throws IOException, InterruptedException {
        edit(
                flow,
                Map.of(
                        "type",
                        "add",
                        "kind",
                        "PROCESSOR",
                        "ref",
                        "new",
                        "groupId",
                        connection.groupId(),
                        "set",
                        Map.of("component", "UpdateAttribute", "comments", "extra")),
                update(connection.id(), Map.of("to", "new")),
                Map.of(
                        "type",
                        "add",
                        "kind",
                        "CONNECTION",
                        "set",
                        Map.of("from", "new", "to", connection.link().to(), "routes", List.of("success"))));
    }

    /** Refused while data waits after the step. */
    void takeOut(String step, FlowView flow) throws IOException, InterruptedException {
        if (find(flow, each -> each.id().equals(step)).comments().isEmpty()) return;
        ElementView in =
                find(flow, each -> each.link() != null && each.link().to().equals(step));
        ElementView out =
                find(flow, each -> each.link() != null && each.link().from().equals(step));
        edit(flow, update(in.id(), Map.of("to", out.link().to())), Map.of("type", "remove", "ids", List.of(step)));
    }

    static Map<String, Object> update(String id, Map<String, Object> set) {
        return Map.of("type", "update", "id", id, "set", set);
    }

    void edit(FlowView flow, Object... batch) throws IOException, InterruptedException {
        change("flow/edits", Map.of("revision", flow.revision(), "edits", List.of(batch)));
    }

    void change(String route, Object body) throws IOException, InterruptedException {
        HttpResponse<String> answer = call(route, body);
        if (answer.statusCode() != 200) return;
        acknowledged = Json.MAPPER.readValue(answer.body(), FlowChange.class).revision();
        edits.incrementAndGet();
    }

    FlowView flow() throws IOException, InterruptedException {
        return Json.MAPPER.readValue(send(request("flow")).body(), FlowView.class);
    }

    HttpResponse<String> call(String route, Object body) throws IOException, InterruptedException {
        return send(request(route).POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body))));
    }

    HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(contact.url().resolve("/api/" + route))
                .header("Authorization", "Bearer " + contact.token());
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 200)
            assertThat(answer.body()).containsAnyOf("Let it drain, or empty it", "There is nothing to");
        return answer;
    }

    ElementView any(FlowView flow, ElementKind kind) {
        List<ElementView> all =
                flow.elements().stream().filter(each -> each.kind() == kind).toList();
        return all.get(random.nextInt(all.size()));
    }

    static ElementView find(FlowView flow, Predicate<ElementView> test) {
        return flow.elements().stream().filter(test).findFirst().orElseThrow();
    }

    Set<String> written() throws IOException {
        var lines = new HashSet<String>();
        for (String name : folder.resolve("out").toFile().list()) {
            if (!name.startsWith("."))
                lines.addAll(Files.readAllLines(folder.resolve("out").resolve(name)));
        }
        return lines;
    }
}
