package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.yaml.FlowSchema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "schema", description = "Prints the JSON Schema of flow files, for completion in editors.")
final class SchemaCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public void run() {
        requireNonNull(spec).commandLine().getOut().println(FlowSchema.of(Millrace.catalog(requireNonNull(spec))));
    }
}
