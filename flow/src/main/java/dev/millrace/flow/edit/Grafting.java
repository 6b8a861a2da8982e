package dev.millrace.flow.edit;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.IdChange;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.text.Hints;
import dev.millrace.flow.yaml.NaturalIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cuts pieces out of a flow, and adds copies of other flows to it. */
final class Grafting {
    private final FlowEditor editor;
    private final FlowIndex index;

    /** The new ids of the components that have been copied, by their old ones. */
    private final Map<String, String> components = new HashMap<>();

    Grafting(FlowEditor editor) {
        this.editor = editor;
        this.index = editor.index();
    }

    Flow clip(Group group, Set<String> ids) {
        var inside = new HashSet<String>();
        var contexts = new LinkedHashSet<String>();
        addContext(group.parameterContext(), contexts);
        for (String id : ids) {
            for (Element element : index.within(id)) {
                inside.add(element.id());
                if (element instanceof Group inner) addContext(inner.parameterContext(), contexts);
            }
        }
        List<Element> elements = index.children(group.id()).stream()
                .filter(element -> element instanceof Connection connection
                        ? inside.contains(connection.from().id())
                                && inside.contains(connection.to().id())
                        : ids.contains(element.id()))
                .map(element -> index.assemble(element.id()))
                .toList();
        Group root = Group.of(group.name()).withElements(elements).withParameterContext(group.parameterContext());
        return new Flow(
                (Group) root.with(root.header().withId(NaturalIds.ROOT)),
                contextsNamed(contexts),
                editor.externalServices());
    }

    Flow standalone(Group group) {
        var elements = new ArrayList<>(((Group) index.assemble(group.id())).elements());
        var contexts = new LinkedHashSet<String>();
        var needed = new ArrayList<>(index.within(group.id()));
        Set<String> included = needed.stream().map(Element::id).collect(Collectors.toSet());
        for (int i = 0; i < needed.size(); i++) {
            if (needed.get(i) instanceof Group inner) addContext(inner.parameterContext(), contexts);
            if (!(needed.get(i) instanceof Configured component)) continue;
            for (PropertyValue value : component.configuration().properties().values()) {
                if (index.find(Objects.requireNonNullElse(value.text(), "")).orElse(null) instanceof ServiceSpec service
                        && included.add(service.id())) {
                    needed.add(service);
                    elements.add(service);
                }
            }
        }
        var blank = new FlowEditor(
                Flow.of((Group)
                        group.withElements(List.of()).with(group.header().withId(NaturalIds.ROOT))),
                id -> false);
        Group root = blank.flow().root();
        return new Flow(
                root.withElements(new Grafting(blank).copy(elements, root.id())),
                contextsNamed(contexts),
                editor.externalServices());
    }

    void paste(Flow clipping, String groupId, @Nullable Position at) {
        index.group(groupId);
        adopt(clipping);
        Position corner = Placing.corner(clipping.root().elements());
        boolean placed = at != null && corner != null;
        double x = placed ? requireNonNull(at).x() - requireNonNull(corner).x() : Placing.NUDGE;
        double y = placed ? requireNonNull(at).y() - requireNonNull(corner).y() : Placing.NUDGE;
        var names = new HashSet<String>();
        for (Element element : index.children(groupId)) names.add(element.name());
        var elements = new ArrayList<>(clipping.root().elements());
        elements.replaceAll(element -> Placing.shift(namedApart(element, names), x, y));
        for (Element element : copy(elements, groupId)) {
            editor.lendContext(clipping.root().parameterContext(), groupId, element);
            index.add(groupId, element);
        }
    }

    String embed(Flow flow, String groupId, @Nullable Position at) {
        index.group(groupId);
        adopt(flow);
        Header old = flow.root().header();
        var header = new Header(
                old.id(), editor.freeName(old.name(), groupId), old.comments(), at, old.style(), old.location());
        Element group = copy(List.of(flow.root().with(header)), groupId).getFirst();
        index.add(groupId, group);
        return group.id();
    }

    private List<Element> copy(List<Element> elements, String groupId) {
        return new IdChange((siblings, parentId) -> element -> newId(element, parentId)).apply(elements, groupId);
    }

    private String newId(Element element, String groupId) {
        String oldOwner = element instanceof ServiceSpec service ? FlowEditor.ownerOf(service) : "";
        String owner = components.get(oldOwner);
        String id = owner == null
                ? editor.newId(element, groupId)
                : editor.claim(owner + element.id().substring(oldOwner.length()));
        if (element instanceof Configured) components.put(element.id(), id);
        return id;
    }

    private static Element namedApart(Element element, Set<String> taken) {
        // A service that is written inside a component is named after that.
        boolean isInner = element instanceof ServiceSpec && element.name().contains(" / ");
        if (element.name().isEmpty() || element instanceof Connection || isInner) return element;
        return element.with(element.header().withName(Names.free(element.name(), name -> !taken.add(name))));
    }

    /** Takes over its contexts, and the names of the services that it lacks. */
    private void adopt(Flow flow) {
        flow.externalServices().forEach(editor.externalServices()::putIfAbsent);
        for (ParameterContext context : flow.contexts()) {
            List<String> kept = Contexts.merge(editor.contexts(), context);
            if (kept.isEmpty()) continue;
            editor.note("The parameter context \"" + context.name() + "\" was here already, and keeps its own "
                    + Hints.quoted(kept) + ".");
        }
    }

    private List<ParameterContext> contextsNamed(Set<String> names) {
        return names.stream().flatMap(name -> editor.context(name).stream()).toList();
    }

    private void addContext(@Nullable String name, Set<String> names) {
        if (name == null || !names.add(name)) return;
        editor.context(name).ifPresent(context -> context.inherited().forEach(parent -> addContext(parent, names)));
    }
}
