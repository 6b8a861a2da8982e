package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.lint.Lint;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.text.Hints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Reports the errors and bad habits of flows, and what each path guarantees. It runs nothing.",
        customSynopsis = "millrace check [--json] [--plugins=DIR] FLOW... [name=value...]",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:No errors", "1:A flow has errors", "2:A file is unreadable, or the command is invalid"})
final class CheckCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FLOW",
            description = "Flows in any format; then name=value, for those with that parameter.")
    List<String> arguments = new ArrayList<>();

    @Option(names = "--json", description = "Write the report as JSON.")
    boolean json;

    private final Set<String> parameterNames = new TreeSet<>();

    @Override
    public Integer call() {
        var command = requireNonNull(spec);
        int files = 1;
        while (files < arguments.size() && FlowArguments.namesFile(arguments.get(files))) files++;
        Map<String, String> values = FlowArguments.values(arguments.subList(files, arguments.size()));
        Catalog catalog = Millrace.catalog(command);
        var report = new CheckReport(arguments.subList(0, files).stream()
                .map(file -> check(file, values, catalog))
                .toList());
        // The parameter may be one of an unreadable flow.
        if (report.status() != CheckedFile.Status.UNREADABLE) values.keySet().forEach(this::refuseIfUnknown);
        if (json) CheckJson.write(report, command.commandLine().getOut());
        else Terminal.of(command.commandLine()).print(report.toString());
        return switch (report.status()) {
            case VALID -> 0;
            case INVALID -> 1;
            case UNREADABLE -> 2;
        };
    }

    private CheckedFile check(String file, Map<String, String> values, Catalog catalog) {
        Flow flow;
        try {
            flow = FlowReader.read(Path.of(file));
        } catch (UnreadableFlowException e) {
            return CheckedFile.unreadable(file, e);
        }
        var own = new HashMap<String, String>();
        for (ParameterContext context : flow.contexts()) {
            for (Parameter parameter : context.parameters()) {
                parameterNames.add(parameter.name());
                if (values.containsKey(parameter.name())) own.put(parameter.name(), values.get(parameter.name()));
            }
        }
        Review review = FlowArguments.planner(catalog).inspect(flow.withParameters(own));
        return CheckedFile.of(file, review, Lint.of(flow, review, catalog));
    }

    private void refuseIfUnknown(String name) {
        if (!parameterNames.contains(name)) {
            throw new Refusal("No flow has a parameter \"" + name + "\". " + Hints.nearestOrAll(name, parameterNames));
        }
    }
}
