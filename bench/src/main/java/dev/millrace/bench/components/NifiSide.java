package dev.millrace.bench.components;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.nifi.NifiWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs branches on NiFi, as one flow in one JVM. docs/performance.md says what the command must take and print. */
record NifiSide(List<String> command, Catalog catalog, String echo) {
    /** The branches must all be for the same engine. The time of each is NiFi's task time for its step. */
    Map<Branch, Result> run(List<Branch> branches) throws IOException, InterruptedException {
        Path definition = branches.getFirst().folder().resolve("flow.json");
        Files.writeString(
                definition,
                new NifiWriter(catalog).write(Branch.flow(branches, echo)).text());
        boolean standard = branches.getFirst().of().nifi == Case.Peer.STANDARD;
        var line = new ArrayList<>(command);
        // With no wait, a source is asked just once after it has run dry.
        line.addAll(standard ? List.of("--standard", "--idle", "5") : List.of("--idle", "0"));
        for (Branch branch : branches) {
            if (!branch.of().source) line.addAll(List.of("--in", branch.entrance() + "=" + branch.transactions()));
        }
        line.add(definition.toString());
        Process nifi = new ProcessBuilder(line)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] printed = nifi.getInputStream().readAllBytes();
        if (nifi.waitFor() != 0) return Map.of();

        JsonNode report = JsonMapper.shared().readTree(printed);
        JsonNode steps = report.path("processors");
        var results = new HashMap<Branch, Result>();
        for (Branch branch : branches) {
            var sent = new HashMap<String, Long>();
            for (String route : branch.of().routes) {
                String exit = branch.exit(route);
                JsonNode count = standard
                        ? steps.path(exit).path("in")
                        : report.path("output_ports").path(exit);
                sent.put(route, count.asLong(0));
            }
            double seconds = steps.path(branch.id()).path("task_s").asDouble(0);
            results.put(branch, new Result(Duration.ofNanos(Math.round(seconds * 1e9)), sent));
        }
        return results;
    }
}
