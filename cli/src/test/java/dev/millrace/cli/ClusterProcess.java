package dev.millrace.cli;

import dev.millrace.broker.KafkaProxy;
import dev.millrace.rig.Launched;
import dev.millrace.server.Contact;
import dev.millrace.server.flow.Running;
import dev.millrace.server.flow.Selection;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.watch.Statistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One node of a cluster, as a process of its own behind a network of its own. */
record ClusterProcess(String name, Path folder, KafkaProxy network, Launched process) {
    private static final List<String> JAVA_OPTIONS = List.of(
            "-Xmx512m",
            "-XX:TieredStopAtLevel=4",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-DisplayVMOutput",
            "-XX:CompilerDirectivesFile="
                    + Path.of("src/test/resources/faults/compiler.json").toAbsolutePath());

    static ClusterProcess start(Path folder, KafkaProxy network, List<String> seed) throws IOException {
        String name = folder.getFileName().toString();
        String[] arguments = Stream.concat(
                        Stream.of("serve", "--port", "0", "--node-name", name, "--cluster", network.bootstrapServers()),
                        seed.stream())
                .toArray(String[]::new);
        return new ClusterProcess(
                name,
                folder,
                network,
                Launched.start(
                        Files.createDirectories(folder),
                        Map.of(ClusterArguments.SECRET, "sixteen characters or more"),
                        JAVA_OPTIONS,
                        arguments));
    }

    ClusterProcess ready() throws Exception {
        process.await("it get ready", () -> process.output().contains("Millrace is ready"));
        return this;
    }

    <T> T call(String method, String path, Object body, Class<T> answer) throws IOException, InterruptedException {
        return call(folder, method, path, body, answer);
    }

    /** Calls the server that was started in this folder. */
    static <T> T call(Path folder, String method, String path, Object body, Class<T> answer)
            throws IOException, InterruptedException {
        Contact contact = Contact.find(folder.resolve(".millrace"))
                .orElseThrow(() -> new IOException("No server runs in " + folder));
        try (var client = new ApiClient(contact.url(), contact.token(), null)) {
            return client.call(method, path, body, answer);
        }
    }

    ClusterView cluster() throws IOException, InterruptedException {
        return call("GET", "/api/cluster", null, ClusterView.class);
    }

    /** Its own share. */
    Statistics statistics() throws IOException, InterruptedException {
        return call("GET", "/api/statistics?node=" + name, null, Statistics.class);
    }

    /** @param verb start or stop */
    void tell(String verb, String step) throws IOException, InterruptedException {
        call("POST", "/api/flow/" + verb, new Selection(List.of(step)), Running.class);
    }

    /** Returns the refusal; empty if there is none. */
    String edit(long revision, String comments) {
        var edit = Map.of("type", "update", "id", "Put", "set", Map.of("comments", comments));
        try {
            call("POST", "/api/flow/edits", Map.of("revision", revision, "edits", List.of(edit)), JsonNode.class);
            return "";
        } catch (IOException | InterruptedException e) {
            return e.getMessage();
        }
    }
}
