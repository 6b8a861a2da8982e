package dev.millrace.flow.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.IdChange;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.yaml.NaturalIds;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A group as a registry keeps it. Its ids are relative to the group, so that every copy of it, in any flow, knows its
 * elements again in another version, and they keep their queues and state.
 */
public final class GroupVersion {
    /** What marks the ends in a connection's id that came into the group from elsewhere. */
    private static final Pattern WHOLE_ID_MARK = Pattern.compile("(^| -> )/");

    private final FlowEditor editor;
    private final FlowIndex index;
    private final String groupId;

    public GroupVersion(FlowEditor editor, String groupId) {
        this.editor = editor;
        this.index = editor.index();
        this.groupId = index.group(groupId).id();
    }

    /** The group as a flow of this name. Services from around it stay there, and are referred to by name. */
    public Flow take(String name) {
        Group group = (Group) index.assemble(groupId);
        Map<String, String> relative = relativeIds();
        var outerNames = new HashMap<String, String>();
        for (ServiceSpec service : outerServices()) outerNames.put(service.id(), service.name());
        List<Element> elements = new IdChange(
                        (siblings, unused) -> element -> requireNonNull(relative.get(element.id())))
                .apply(group.elements(), NaturalIds.ROOT, outerNames);
        var header = new Header(NaturalIds.ROOT, name, group.header().comments(), null, Map.of(), Location.NOWHERE);
        Group root = (Group)
                group.withElements(elements).with(Group.REGISTRY_FLOW, "").with(header);
        return new Flow(root, editor.standalone(groupId).contexts(), Map.of());
    }

    /** @throws EditException if a service from around it could not be told from one inside by its name */
    public void checkServiceNames() {
        List<Element> inside = index.within(groupId);
        var values = new HashSet<@Nullable String>();
        var names = new HashSet<String>();
        for (Element element : inside) {
            if (element instanceof ServiceSpec) names.add(element.name());
            if (element instanceof Configured component)
                component.configuration().properties().values().forEach(value -> values.add(value.text()));
        }
        for (ServiceSpec service : outerServices()) {
            if (values.contains(service.id()) && names.contains(service.name()))
                throw new EditException("The group uses a service \"" + service.name()
                        + "\" from around it, and has one of that name itself. Rename one of them.");
        }
    }

    /** The version with this group's parameter context in the place of its own, since that differs from copy to copy. */
    public Flow rebound(Flow version) {
        String own = index.group(groupId).parameterContext();
        var other = new FlowEditor(version, id -> false);
        ParameterContext theirs = other.context(
                        requireNonNullElse(version.root().parameterContext(), ""))
                .orElse(null);
        if (own == null) return version;
        if (theirs == null || other.context(own).isPresent())
            return version.with(version.root().withParameterContext(own));
        other.putContext(
                theirs.name(),
                new ParameterContext(
                        own, theirs.description(), theirs.parameters(), theirs.inherited(), theirs.location()));
        return other.flow();
    }

    /**
     * Makes the group what a version says. It keeps its name and place, and parameters keep their values.
     *
     * @param given with unique ids, and its services named by id
     */
    public void put(Flow given) {
        Flow version = rebound(given);
        List<Element> elements =
                new IdChange(new Recognition(version)).apply(version.root().elements(), groupId);
        Header old = index.get(groupId).header();
        var header = new Header(
                groupId, old.name(), version.root().header().comments(), old.position(), old.style(), old.location());
        List<Element> ports =
                index.children(groupId).stream().filter(Port.class::isInstance).toList();
        index.children(groupId).forEach(element -> index.remove(element.id()));
        index.replace(version.root().with(header));
        elements.forEach(element -> index.add(groupId, element));
        ports.forEach(this::checkStillThere);
        var use = new ParameterUse(editor.flow());
        version.contexts().forEach(context -> complete(context, use));
    }

    private void checkStillThere(Element port) {
        if (groupId.equals(index.parentOf(port.id()))) return;
        for (Connection outer : index.all(Connection.class)) {
            boolean isUser =
                    outer.from().id().equals(port.id()) || outer.to().id().equals(port.id());
            if (isUser && !index.ancestry(outer.id()).contains(groupId))
                throw new EditException("That version has no port \"" + port.name()
                        + "\", which is connected outside the group. Remove that connection first.");
        }
    }

    /** Adds what the flow's context of this name neither has nor inherits. */
    private void complete(ParameterContext wanted, ParameterUse use) {
        ParameterContext there = editor.context(wanted.name()).orElse(null);
        if (there == null) {
            editor.putContext(wanted.name(), wanted);
            return;
        }
        List<Parameter> parameters = Stream.concat(
                        there.parameters().stream(),
                        wanted.parameters().stream()
                                .filter(each ->
                                        use.resolve(there.name(), each.name()).isEmpty()))
                .toList();
        editor.putContext(
                there.name(),
                there.withParameters(parameters).inheriting(wanted.inherited().toArray(String[]::new)));
    }

    private List<ServiceSpec> outerServices() {
        return index.all(ServiceSpec.class).stream()
                .filter(service -> !index.ancestry(service.id()).contains(groupId))
                .toList();
    }

    private String prefix() {
        return groupId.equals(index.rootId()) ? "" : groupId + "/";
    }

    /** By their ids in the flow. What was moved in keeps its id, and chooses first, as it is the older. */
    private Map<String, String> relativeIds() {
        String prefix = prefix();
        var taken = new HashSet<>(Set.of(NaturalIds.ROOT));
        var relative = new HashMap<String, String>();
        index.within(groupId).stream()
                .skip(1)
                .map(Element::id)
                .sorted(Comparator.comparing(id -> id.startsWith(prefix)))
                .forEach(id -> {
                    String local = id.startsWith(prefix) ? id.substring(prefix.length()) : id;
                    relative.put(
                            id, Names.free(WHOLE_ID_MARK.matcher(local).replaceAll("$1"), each -> !taken.add(each)));
                });
        return relative;
    }

    /** Gives each element of a version the id of the one that it is here: by its id, else by its name or its ends. */
    private final class Recognition implements IdChange.Chooser {
        private final Map<String, String> byId = new HashMap<>();
        private final Map<List<Object>, String> byLooks = new HashMap<>();

        Recognition(Flow version) {
            var theirs = new FlowIndex(version.root());
            relativeIds().forEach((id, relative) -> {
                Element own = index.get(id);
                if (theirs.find(relative)
                        .filter(other -> other.getClass() == own.getClass())
                        .isPresent()) byId.put(relative, id);
                else
                    byLooks.merge(
                            looks(own, requireNonNull(index.parentOf(id))),
                            id,
                            (one, other) -> one.compareTo(other) < 0 ? one : other);
            });
        }

        @Override
        public Function<Element, String> among(List<? extends Element> siblings, String newGroupId) {
            return element -> idOf(element, newGroupId);
        }

        private String idOf(Element element, String newGroupId) {
            String known = byId.containsKey(element.id())
                    ? byId.get(element.id())
                    : byLooks.remove(looks(element, newGroupId));
            return known != null ? known : editor.claim(prefix() + element.id());
        }

        private static List<Object> looks(Element element, String groupId) {
            return element instanceof Connection link
                    ? List.of(link.from().id(), link.to().id(), Set.copyOf(link.routes()))
                    : List.of(groupId, element.getClass(), element.name());
        }
    }
}
