package dev.millrace.cli;

import dev.millrace.server.flow.Running;
import dev.millrace.server.flow.Selection;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "trigger", description = "Has a step of a server's flow run once, now.")
final class TriggerCommand extends ClientCommand {
    @Parameters(paramLabel = "STEP", description = "Its name, \"Group / Name\", or its id.")
    String step = "";

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        ServedFlow flow = ServedFlow.of(server);
        String id = flow.step(step).id();
        server.call("POST", "/api/flow/run-once", new Selection(List.of(id)), Running.class);
        terminal.print("Triggered " + flow.label(id) + ".");
        return 0;
    }
}
