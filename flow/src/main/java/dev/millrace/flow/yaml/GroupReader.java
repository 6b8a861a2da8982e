package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.RemoteGroup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one group, and through further readers those inside it. */
final class GroupReader {
    static final int MAX_DEPTH = 100;

    /** @param ports by their keys */
    record Read(Group group, Map<String, Port> ports) {}

    private final YamlReader file;
    private final Header header;
    private final Layout layout;
    private final int depth;
    private final LinkReader links;
    private final List<Element> elements = new ArrayList<>();

    GroupReader(YamlReader file, Header header, Layout layout, int depth) {
        this.file = file;
        this.header = header;
        this.layout = layout;
        this.depth = depth;
        this.links = new LinkReader(layout, file.habits());
    }

    /**
     * @param site where the group is named, which is the node itself unless that is an included file
     * @param outerContext the parameter context of the group around it
     */
    Read read(Yaml node, Yaml site, @Nullable String outerContext) {
        String context = context(node, site.equals(node) ? Yaml.NOTHING : site.get("parameters"), outerContext);
        Ids ids = layout.ids();
        var components = new ComponentReader(layout, file.habits(), elements::add);
        for (Yaml service : entries(node, "services"))
            components.service(service, header(service, ids.services(), service.key()));
        for (Yaml step : entries(node, "steps"))
            add(step, components.step(step, header(step, ids, step.key())), Map.of());
        Map<String, Port> ports = ports(node, layout, Part.INPUT);
        for (Yaml port : ports(node)) add(port, requireNonNull(ports.get(port.key())), Map.of());
        for (Yaml funnel : named(node.get("funnels")))
            add(funnel, new Funnel(header(Part.FUNNEL.check(funnel), ids, "")), Map.of());
        for (Yaml inner : entries(node, "groups")) {
            Read read = inner(inner, context);
            add(inner, read.group(), read.ports());
        }
        for (Yaml remote : entries(node, "remote groups")) remote(Part.REMOTE_GROUP.check(remote));
        file.habits().noteChain(header.id(), links.chain(node.get("chain")));
        elements.addAll(links.connections(node.get("connections")));
        for (Yaml label : entries(node, "labels")) elements.add(label(label));

        Options options = Part.GROUP.options(site, Part.GROUP.options(node, Options.DEFAULTS));
        return new Read(
                new Group(header, options, context, node.get("variables").texts(), elements), ports);
    }

    private @Nullable String context(Yaml node, Yaml given, @Nullable String outer) {
        Yaml named = node.get("parameter context");
        List<Parameter> parameters = ParameterReader.parameters(node.get("parameters"), given);
        if (!node.has("parameters")) return node.has("parameter context") ? named.text() : outer;
        String name = named.text(ParameterReader.contextName(file.flowName(), layout.ids()));
        List<String> inherited = outer == null ? List.of() : List.of(outer);
        file.add(new ParameterContext(
                name, "", parameters, inherited, node.get("parameters").location()));
        return name;
    }

    private Read inner(Yaml site, @Nullable String context) {
        if (depth >= MAX_DEPTH)
            throw site.unreadable("groups are nested more than " + MAX_DEPTH + " deep here, which is the limit.");
        Header inner = header(site, layout.ids(), site.key());
        Layout inside = layout.inside(inner.id());
        if (!site.has("include"))
            return new GroupReader(file, inner, inside, depth + 1).read(Part.GROUP.check(site), site, context);
        Part.INCLUDE.check(site);
        return file.include(
                site.get("include"),
                included -> new GroupReader(file, inner, inside.or(included.get("layout")), depth + 1)
                        .read(included, site, context));
    }

    private void remote(Yaml node) {
        Header remote = header(node, layout.ids(), node.key());
        Map<String, Port> ports = ports(node, layout.inside(remote.id()), Part.OUTPUT);
        add(
                node,
                new RemoteGroup(
                        remote,
                        node.get("targets").text(""),
                        Part.REMOTE_GROUP.options(node, Options.DEFAULTS),
                        List.copyOf(ports.values())),
                ports);
    }

    private Map<String, Port> ports(Yaml group, Layout inside, Part input) {
        var ports = new LinkedHashMap<String, Port>();
        int inputs = named(group.get("inputs")).size();
        for (Yaml node : ports(group)) {
            boolean isInput = ports.size() < inputs;
            Part part = isInput ? input : Part.OUTPUT;
            var port = new Port(
                    header(part.check(node), inside, inside.ids(), node.key()),
                    isInput ? Port.Direction.INPUT : Port.Direction.OUTPUT,
                    part.options(node, Options.DEFAULTS));
            if (ports.put(node.key(), port) != null) throw LinkReader.repeated(node);
        }
        return ports;
    }

    private Label label(Yaml node) {
        Yaml details = node.isMap() ? Part.LABEL.check(node) : node.nothing(node.key());
        Header label = header(details, layout.ids().labels(), "");
        Position size = layout.size(label.id());
        return new Label(label, (node.isMap() ? node.get("text") : node).text(""), size.x(), size.y());
    }

    private void add(Yaml node, Element element, Map<String, Port> ports) {
        elements.add(element);
        links.add(node, element, ports);
    }

    private Header header(Yaml node, Ids ids, String defaultName) {
        return header(node, layout, ids, defaultName);
    }

    private Header header(Yaml node, Layout place, Ids ids, String defaultName) {
        Header read = place.header(node, Layout.idOf(node, ids, ids.ofKey(node.key())), defaultName);
        file.habits().noteKey(read, node.key());
        return read;
    }

    private static Collection<Yaml> entries(Yaml group, String section) {
        return group.get(section).fields().values();
    }

    /** The inputs, then the outputs. */
    private static List<Yaml> ports(Yaml group) {
        List<Yaml> all = named(group.get("inputs"));
        all.addAll(named(group.get("outputs")));
        return all;
    }

    /** The entries of a section that may also be a list of bare names. */
    private static List<Yaml> named(Yaml section) {
        if (section.isMap()) return new ArrayList<>(section.fields().values());
        var entries = new ArrayList<Yaml>();
        for (Yaml name : section.items()) entries.add(name.nothing(name.requiredText()));
        return entries;
    }
}
