package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.diff.Change;
import dev.millrace.flow.diff.FlowDiff;
import dev.millrace.flow.read.FlowReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "diff",
        description =
                "Shows what two flows, in any formats, do differently. Layout, ids, order and spelling are left out.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:The same", "1:Different", "2:A file is unreadable"})
final class DiffCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "A", description = "The flow before.")
    Path before = Path.of("");

    @Parameters(index = "1", paramLabel = "B", description = "The flow after.")
    Path after = Path.of("");

    @Override
    public Integer call() {
        var command = requireNonNull(spec);
        var terminal = Terminal.of(command.commandLine());
        List<Change> changes =
                FlowDiff.between(FlowReader.read(before), FlowReader.read(after), Millrace.catalog(command));
        changes.forEach(change -> terminal.print(change.toString()));
        return changes.isEmpty() ? 0 : 1;
    }
}
