package dev.millrace.cli;

import dev.millrace.server.http.Json;
import dev.millrace.server.watch.Statistics;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows a server's steps, and the queues that hold data.")
final class StatusCommand extends ClientCommand {
    @Option(names = "--json", description = "Print the statistics as the API gives them.")
    boolean json;

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        Statistics statistics = ServedStatus.ask(server);
        if (json) terminal.printJson(Json.MAPPER.writeValueAsString(statistics));
        else terminal.print(new ServedStatus(ServedFlow.of(server), statistics).whole());
        return 0;
    }
}
