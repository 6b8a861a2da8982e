package dev.millrace.cli;

import dev.millrace.server.watch.Statistics;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "top", description = "Shows a server's busiest steps and longest queues every second, until Ctrl-C.")
final class TopCommand extends ClientCommand {
    private static final Duration REFRESH = Duration.ofSeconds(1);

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "End after N views.")
    long count = Long.MAX_VALUE;

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        ServedFlow flow = ServedFlow.of(server);
        for (long shown = 0; shown < count && !terminal.isGone(); shown++) {
            if (shown > 0) Thread.sleep(REFRESH);
            Statistics statistics = ServedStatus.ask(server);
            if (statistics.revision() != flow.view().revision()) flow = ServedFlow.of(server);
            terminal.showOrPrint(new ServedStatus(flow, statistics).top() + "\n");
        }
        return 0;
    }
}
