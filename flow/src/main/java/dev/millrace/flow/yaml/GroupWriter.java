package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Style;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes one group, and through further writers those inside it. All that the model holds can be read back. */
final class GroupWriter {
    private final Group group;
    private final Ids ids;
    private final Habits habits;
    private final ParameterWriter parameters;
    private final Keys keys;
    private final LinkWriter links;
    private final ComponentWriter components;

    private GroupWriter(Group group, Ids ids, Habits habits, ParameterWriter parameters) {
        this.group = group;
        this.ids = ids;
        this.habits = habits;
        this.parameters = parameters;
        this.keys = new Keys(group.elements(), ids, habits);
        this.links = new LinkWriter(group, ids, keys, habits);
        this.components = new ComponentWriter(group, habits);
    }

    static Fields document(Flow flow, Habits habits) {
        Group root = flow.root();
        var parameters = new ParameterWriter(flow, habits);
        var writer = new GroupWriter(root, Ids.ROOT, habits, parameters);
        Fields doc = new Fields(Style.BLOCK)
                .put("format", String.valueOf(Part.FORMAT))
                .put("name", root.name())
                .putUnless("id", root.id(), Ids.ROOT_ID)
                .putUnless("comments", root.header().comments(), "")
                .putAll(writer.settings(null));
        Fields contents = writer.contents();
        return doc.putIfAny("parameter contexts", parameters.rest())
                .putIfAny("external services", Doc.sorted(flow.externalServices(), Style.BLOCK))
                .putAll(contents)
                .putIfAny("layout", LayoutWriter.of(root));
    }

    private Fields settings(@Nullable String outerContext) {
        return new Fields(Style.BLOCK)
                .putOptions(group.options(), Part.GROUP)
                .putAll(parameters.of(group, ids, outerContext))
                .putIfAny("variables", Doc.sorted(group.variables(), Style.BLOCK));
    }

    private Fields contents() {
        var sections = new LinkedHashMap<String, Fields>();
        for (String name : List.of("services", "inputs", "steps", "funnels", "groups", "remote groups", "outputs"))
            sections.put(
                    name, new Fields(name.equals("steps") || name.endsWith("groups") ? Style.SPACED : Style.BLOCK));
        for (ServiceSpec service : keys.sorted(group.all(ServiceSpec.class))) {
            if (!components.isInline(service))
                requireNonNull(sections.get("services"))
                        .put(keys.of(service), components.service(service, head(service)));
        }
        List<Element> members =
                keys.sorted(group.elements().stream().filter(Ends::isMember).toList());
        for (Element member : ReadingOrder.of(members, links::successors))
            requireNonNull(sections.get(sectionOf(member))).put(keys.of(member), member(member));
        var doc = new Fields(Style.BLOCK);
        sections.forEach(doc::putIfAny);
        return doc.putAll(links.rest()).putIfAny("labels", labels());
    }

    private static String sectionOf(Element member) {
        return switch (member) {
            case Port port -> port.direction() == Port.Direction.INPUT ? "inputs" : "outputs";
            case Funnel funnel -> "funnels";
            case Group inner -> "groups";
            case RemoteGroup remote -> "remote groups";
            default -> "steps";
        };
    }

    private Fields member(Element member) {
        Fields doc = head(member);
        Fields leaving = links.leaving(member);
        if (member instanceof ProcessorSpec step) {
            return components
                    .step(step, doc)
                    .putAll(leaving)
                    .putIfAny("terminate", new TreeSet<>(step.terminated()))
                    .putIfAny("retry", new TreeSet<>(step.retried()));
        }
        if (member instanceof Group inner) {
            var writer = new GroupWriter(inner, Ids.inside(inner.id()), habits, parameters);
            return doc.putAll(leaving)
                    .putAll(writer.settings(group.parameterContext()))
                    .putAll(writer.contents());
        }
        if (member instanceof RemoteGroup remote) doc.putAll(remote(remote));
        return doc.putOptions(member.options(), Part.OUTPUT).putAll(leaving);
    }

    private Fields remote(RemoteGroup remote) {
        var inside = Ids.inside(remote.id());
        var portKeys = new Keys(remote.ports(), inside, habits);
        var inputs = new Fields(Style.BLOCK);
        var outputs = new Fields(Style.BLOCK);
        for (Port port : portKeys.sorted(remote.ports())) {
            String key = portKeys.of(port);
            Fields doc = Doc.describing(port).putHeader(port.header(), key, inside, inside.ofKey(key));
            (port.direction() == Port.Direction.INPUT ? inputs : outputs)
                    .put(key, doc.putOptions(port.options(), Part.OUTPUT));
        }
        return new Fields(Style.BLOCK)
                .putUnless("targets", remote.targets(), "")
                .putOptions(remote.options(), Part.REMOTE_GROUP)
                .putIfAny("inputs", inputs)
                .putIfAny("outputs", outputs);
    }

    private Fields labels() {
        var labels = new Fields(Style.BLOCK);
        for (Label label : keys.sorted(group.all(Label.class))) {
            Fields doc = head(label);
            labels.put(keys.of(label), doc.isEmpty() ? new Doc.Text(label.text()) : doc.put("text", label.text()));
        }
        return labels;
    }

    private Fields head(Element element) {
        String key = keys.of(element);
        String assumedName = element instanceof Funnel || element instanceof Label ? "" : key;
        return Doc.describing(element)
                .putHeader(
                        element.header(),
                        assumedName,
                        ids.of(element),
                        ids.of(element).ofKey(key));
    }
}
