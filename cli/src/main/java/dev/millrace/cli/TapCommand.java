package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.setting.DataSize;
import dev.millrace.server.http.Json;
import dev.millrace.server.watch.FlowFileView;
import dev.millrace.server.watch.TappedFlowFile;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tap",
        description = "Shows a sample of what goes through a connection, without holding it up, until Ctrl-C.")
final class TapCommand extends ClientCommand {
    @Parameters(
            index = "0",
            paramLabel = "CONNECTION",
            description = "The step that it leaves, \"From -> To\", or its own name or id.")
    String connection = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "RELATIONSHIP",
            description = "Chooses among a step's connections.")
    @Nullable
    String route;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "End after N FlowFiles.")
    long count = Long.MAX_VALUE;

    @Option(names = "--json", description = "Print a JSON object a line.")
    boolean json;

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        if (count < 1) throw new Refusal("--count is " + count + ". Give 1 or more.");
        ServedFlow flow = ServedFlow.of(server);
        String id = flow.connection(connection, route).id();
        terminal.warn("Tapping " + flow.label(id) + ".");
        boolean isDone = server.listen("/api/queues/" + ApiClient.encode(id) + "/tap", TappedFlowFile.class, tapped -> {
            if (json) terminal.printJson(Json.MAPPER.writeValueAsString(tapped));
            else terminal.print(describe(tapped));
            return --count > 0 && !terminal.isGone();
        });
        if (!isDone) terminal.warn("The server has ended the tap.");
        return isDone ? 0 : 1;
    }

    private static String describe(TappedFlowFile tapped) {
        FlowFileView file = tapped.flowFile();
        var text = new StringBuilder(tapped.time().truncatedTo(ChronoUnit.MILLIS) + "  " + new DataSize(file.size()));
        if (tapped.skipped() > 0)
            text.append("  (").append(Table.number(tapped.skipped())).append(" not shown before it)");
        new TreeMap<>(file.attributes())
                .forEach((name, value) ->
                        text.append("\n  ").append(name).append(": ").append(value));
        String excerpt = file.excerpt();
        if (excerpt == null) return text + "\n(not text)\n";
        return text + "\n" + excerpt.stripTrailing() + (excerpt.getBytes(UTF_8).length < file.size() ? " ..." : "")
                + "\n";
    }
}
