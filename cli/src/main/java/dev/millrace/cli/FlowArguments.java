package dev.millrace.cli;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.read.FlowReader;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Parameters;

/** A flow file and values for its parameters, as every command that takes a flow is given them. */
final class FlowArguments {
    @Parameters(index = "0", paramLabel = "FLOW", description = "A flow in YAML, or one from NiFi.")
    Path file = Path.of("");

    @Parameters(index = "1..*", paramLabel = "name=value", description = "Sets a parameter of the flow.")
    List<String> assignments = new ArrayList<>();

    static Planner planner(Catalog catalog) {
        return new Planner(catalog, Clock.system(ZoneId.systemDefault()));
    }

    Flow read() {
        Flow flow = FlowReader.read(file);
        try {
            return flow.withParameters(values(assignments));
        } catch (IllegalArgumentException unknown) {
            throw new Refusal(String.valueOf(unknown.getMessage()));
        }
    }

    static Map<String, String> values(List<String> assignments) {
        var values = new LinkedHashMap<String, String>();
        for (int i = 0; i < assignments.size(); i++) {
            String[] parts = assignments.get(i).split("=", 2);
            // Not quoted, since it may be the second half of a password.
            if (parts.length < 2) throw new Refusal("Parameter " + (i + 1) + " has no \"=\". Write name=value.");
            values.put(parts[0], parts[1]);
        }
        return values;
    }

    /** Whether an argument is a file's name, as opposed to name=value. */
    static boolean namesFile(String argument) {
        return !argument.contains("=") || new File(argument).isFile();
    }
}
