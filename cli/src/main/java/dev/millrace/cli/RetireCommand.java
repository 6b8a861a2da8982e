package dev.millrace.cli;

import dev.millrace.server.nodes.Retirement;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "retire",
        description = "Has a node hand what is in its queues to its cluster, leave that for good, and stop.")
final class RetireCommand extends ClientCommand {
    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        Retirement done = server.call("POST", "/api/cluster/retirement", null, Retirement.class);
        terminal.print(done.node() + " has handed over " + Table.number(done.handedOver())
                + " FlowFiles, and left its cluster. Its data folder can go.");
        return 0;
    }
}
