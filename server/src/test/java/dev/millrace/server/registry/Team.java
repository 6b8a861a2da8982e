package dev.millrace.server.registry;

import dev.millrace.server.Answer;
import dev.millrace.server.Client;
import dev.millrace.server.TestServer;
import dev.millrace.server.flow.FlowChange;
import dev.millrace.server.registry.GroupVersionEndpoints.LocalChangeList;
import dev.millrace.server.registry.GroupVersionEndpoints.VersionedGroupList;
import dev.millrace.server.watch.Statistics;
import dev.millrace.server.workspace.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What people who keep versions do with a server. */
record Team(TestServer server) implements AutoCloseable {
    static final String FLOW = """
            name: Shop
            parameters: {region: north}
            services:
              Out: {JsonRecordSetWriter: {}}
            groups:
              Orders:
                services:
                  In: {JsonTreeReader: {}}
                steps:
                  Make:
                    GenerateFlowFile: {Custom Text: "#{region}"}
                    Run Schedule: 1 hour
                    routes: {success: Convert}
                  Convert:
                    ConvertRecord: {Record Reader: In, Record Writer: Out}
                    State: DISABLED
                    terminate: [success, failure]
            """;

    static Team start(Path folder, String yaml, Remote remote) throws IOException {
        Path file = Files.writeString(Files.createDirectories(folder).resolve("flow.yaml"), yaml);
        return new Team(TestServer.start(
                folder, options -> options.withFlow(file, Map.of()).withRegistry(remote)));
    }

    static String group(String id) {
        return "/api/versioned-groups/" + TestServer.encode(id);
    }

    Client admin() {
        return server.admin();
    }

    Answer startControl(String id, String flow) {
        return admin().post(group(id), Map.of("bucket", "shop", "flow", flow, "comments", "First"));
    }

    Answer commit(String id) {
        return admin().post(group(id) + "/commits", Map.of());
    }

    Answer changeTo(String id, int version) {
        return admin().put(group(id) + "/version", Map.of("version", version));
    }

    String add(String flow) {
        return admin().post("/api/registry/imports", Map.of("bucket", "shop", "flow", flow))
                .as(FlowChange.class)
                .refs()
                .get("group");
    }

    FlowChange edit(Map<?, ?>... edits) {
        return admin().post("/api/flow/edits", Map.of("revision", flow().revision(), "edits", List.of(edits)))
                .as(FlowChange.class);
    }

    void set(String id, Map<String, ?> settings) {
        edit(Map.of("type", "update", "id", id, "set", settings));
    }

    List<String> changes(String id) {
        return admin().get(group(id) + "/changes", LocalChangeList.class).changes().stream()
                .map(change -> change.kind() + " " + change.subject() + " " + change.details())
                .toList();
    }

    List<VersionedGroup> groups() {
        return admin().get("/api/versioned-groups", VersionedGroupList.class).groups();
    }

    Snapshot flow() {
        return server.server().workspace().current();
    }

    /** Waits until a connection holds something, and says how much. */
    long queued(String id) throws InterruptedException {
        try (var stream = admin().events("/api/statistics/stream", Statistics.class)) {
            return stream.next(now ->
                            now.queues().containsKey(id) && now.queues().get(id).count() > 0)
                    .queues()
                    .get(id)
                    .count();
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
