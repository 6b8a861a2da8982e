package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Description;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "components", description = "Lists every component with its other names, or describes one.")
final class ComponentsCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "TYPE", description = "A name from any release of NiFi, short or full.")
    @Nullable
    String type;

    @Override
    public void run() {
        Catalog catalog = Catalog.load(getClass().getClassLoader());
        String name = type;
        String text = name == null
                ? list(catalog)
                : describe(catalog, catalog.find(name)
                        .orElseThrow(() -> new Refusal("There is no component \"" + name + "\". " + catalog.hint(name))));
        requireNonNull(spec).commandLine().getOut().println(text);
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

    private static String describe(Catalog catalog, ComponentType type) {
        Description description = catalog.describe(type);
        var text = new StringBuilder(type.name() + " (" + String.join(", ", description.shapes()) + ")\n");
        text.append(description.text().indent(2));
        type.nifiType().ifPresent(nifi -> text.append("  In NiFi: ").append(nifi).append('\n'));
        type.formerTypes().forEach(former -> text.append("  Formerly: ").append(former).append('\n'));
        var properties = new ArrayList<>(description.properties());
        if (description.dynamic() != null) properties.add(description.dynamic());
        section(text, "Properties", properties.stream().map(property -> property(property, property == description.dynamic())));
        section(text, "Writes", description.writes().entrySet().stream().map(each -> each.getKey() + ": " + each.getValue()));
        section(text, "Accepted, with no effect", description.noEffect().stream().map(ComponentsCommand::remark));
        section(text, "Not supported", description.unsupported().stream().map(ComponentsCommand::remark));
        return text.toString().stripTrailing();
    }

    private static void section(StringBuilder text, String title, Stream<String> entries) {
        String body = entries.collect(Collectors.joining("\n"));
        if (!body.isEmpty()) text.append('\n').append(title).append('\n').append(body.indent(2));
    }

    private static String property(Description.PropertyDoc property, boolean dynamic) {
        var facts = new ArrayList<String>();
        if (property.required()) facts.add("required");
        if (property.defaultValue() != null) facts.add("default: " + property.defaultValue());
        if (property.sensitive()) facts.add("sensitive");
        if (property.expressions() != Description.Expressions.NONE) facts.add("takes expressions");
        property.conditions().forEach(condition -> facts.add("when " + condition));
        var lines = new ArrayList<>(List.of(property.text()));
        property.choices().forEach(choice -> lines.add("- " + choice.value() + (choice.text().isEmpty() ? "" : ": " + choice.text())));
        if (property.keys().size() > 1) lines.add("Also: " + String.join(", ", property.keys().subList(1, property.keys().size())));
        String name = dynamic ? "(any other name)" : property.name();
        return name + (facts.isEmpty() ? "" : " (" + String.join("; ", facts) + ")") + "\n" + String.join("\n", lines).indent(4).stripTrailing();
    }

    private static String remark(Description.Remark remark) {
        return remark.keys().getFirst() + ": " + remark.text();
    }
}
