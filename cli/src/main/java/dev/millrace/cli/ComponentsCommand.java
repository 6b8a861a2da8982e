package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Description;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "components", description = "Lists every component with its other names, or describes one.")
final class ComponentsCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "TYPE", description = "A name from any release of NiFi, short or full.")
    @Nullable
    String type;

    @Option(
            names = "--reference",
            paramLabel = "DIR",
            description = "Write an index and a page for every component, in Markdown.")
    @Nullable
    Path reference;

    @Override
    public Integer call() throws IOException {
        var command = requireNonNull(spec);
        Catalog catalog = Millrace.catalog(command);
        if (reference != null) Reference.write(catalog, reference);
        if (type != null) command.commandLine().getOut().println(describe(catalog, type));
        else if (reference == null) command.commandLine().getOut().println(list(catalog));
        return 0;
    }

    private static String list(Catalog catalog) {
        var table = new Table("lll");
        for (ComponentType type : catalog.types()) {
            Description description = catalog.describe(type);
            table.row(type.name(), description.shapes().getFirst(), description.summary());
            for (String former : type.formerTypes()) {
                String shortName = former.substring(former.lastIndexOf('.') + 1);
                if (!shortName.equals(type.name())) table.row(shortName, "old name", "Now " + type.name() + ".");
            }
        }
        return table.toString();
    }

    private static String describe(Catalog catalog, String name) {
        ComponentType type = catalog.find(name)
                .orElseThrow(() -> new Refusal("There is no component \"" + name + "\". " + catalog.hint(name)));
        return new ComponentPage(catalog, type).text();
    }
}
