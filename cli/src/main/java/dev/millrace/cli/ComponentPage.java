package dev.millrace.cli;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Description;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What there is to say about one component, for a terminal or as a page of the reference. */
final class ComponentPage {
    private final Description description;
    private final List<Section> sections = new ArrayList<>();

    private record Section(String title, String heading, List<Entry> entries) {}

    private record Entry(String name, List<String> facts, List<String> lines) {}

    ComponentPage(Catalog catalog, ComponentType type) {
        description = catalog.describe(type);
        var properties = new ArrayList<Entry>();
        for (Description.PropertyDoc property : description.properties())
            properties.add(entry(property.name(), property));
        Description.PropertyDoc dynamic = description.dynamic();
        if (dynamic != null) properties.add(entry("(any other name)", dynamic));
        add("Properties", "Property", properties.stream());
        add(
                "Routes",
                "Route",
                description.routes().entrySet().stream().map(each -> entry(each.getKey(), each.getValue())));
        // Reflection lists fields in no promised order.
        add(
                "Writes",
                "Attribute",
                new TreeMap<>(description.writes())
                        .entrySet().stream().map(each -> entry(each.getKey(), each.getValue())));
        add(
                "Accepted, with no effect",
                "Property",
                description.noEffect().stream().map(ComponentPage::entry));
        add("Not supported", "Property", description.unsupported().stream().map(ComponentPage::entry));
        add(
                "Names in NiFi",
                "Type",
                Stream.concat(
                        type.nifiType().stream().map(name -> entry(name, "In NiFi 2.")),
                        type.formerTypes().stream().map(name -> entry(name, "In other releases."))));
    }

    Description description() {
        return description;
    }

    String text() {
        var text = new StringBuilder(description.name() + " (" + shapes() + ")\n"
                + description.text().indent(2));
        for (Section section : sections) {
            text.append('\n').append(section.title()).append('\n');
            for (Entry entry : section.entries()) {
                text.append("  ").append(entry.name());
                text.append(entry.facts().isEmpty() ? "\n" : " (" + String.join("; ", entry.facts()) + ")\n");
                text.append(String.join("\n", entry.lines()).indent(6));
            }
        }
        return text.toString().stripTrailing();
    }

    String markdown() {
        var text =
                new StringBuilder("# " + description.name() + "\n\nA " + shapes() + ". " + description.text() + "\n");
        for (Section section : sections) {
            text.append("\n## ")
                    .append(section.title())
                    .append("\n\n")
                    .append(header(section.heading(), "Description"));
            for (Entry entry : section.entries()) {
                String facts = entry.facts().isEmpty() ? "" : "\n" + String.join("; ", entry.facts());
                text.append(row("**" + entry.name() + "**" + facts, String.join("\n", entry.lines())));
            }
        }
        return text.toString();
    }

    String shapes() {
        return String.join(" and ", description.shapes());
    }

    static String header(String... titles) {
        return row(titles) + "| --- ".repeat(titles.length) + "|\n";
    }

    static String row(String... cells) {
        return Stream.of(cells)
                .map(cell -> cell.replace("|", "\\|").replace("\r", "\\r").replace("\n", "<br>"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private void add(String title, String heading, Stream<Entry> entries) {
        List<Entry> all = entries.toList();
        if (!all.isEmpty()) sections.add(new Section(title, heading, all));
    }

    private static Entry entry(String name, Description.PropertyDoc property) {
        var facts = new ArrayList<String>();
        if (property.required()) facts.add("required");
        String fallback = property.defaultValue();
        if (fallback != null)
            facts.add("default: " + (fallback.isBlank() ? "\"" + fallback.replace("\n", "\\n") + "\"" : fallback));
        if (property.sensitive()) facts.add("sensitive");
        if (property.expressions() == Description.Expressions.FLOWFILE) facts.add("takes expressions");
        if (property.expressions() == Description.Expressions.ENVIRONMENT)
            facts.add("takes expressions, without attributes");
        property.conditions().forEach(condition -> facts.add("when " + condition));
        var lines = new ArrayList<>(List.of(property.text()));
        property.choices()
                .forEach(choice -> lines.add(
                        "- `" + choice.value() + "`" + (choice.text().isEmpty() ? "" : ": " + choice.text())));
        if (property.keys().size() > 1)
            lines.add("Also: "
                    + String.join(
                            ", ", property.keys().subList(1, property.keys().size())));
        return new Entry(name, facts, lines);
    }

    private static Entry entry(Description.Remark remark) {
        return entry(remark.keys().getFirst(), remark.text());
    }

    private static Entry entry(String name, String text) {
        return new Entry(name, List.of(), List.of(text));
    }
}
