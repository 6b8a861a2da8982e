package dev.millrace.flow.edit;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.yaml.NaturalIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next version of a flow whose ids are unique. The result need not be valid, but it is whole: no connection is
 * left without an end, or outside the group that its ends are in. What makes no sense throws {@link EditException}.
 */
public final class FlowEditor {
    private final FlowIndex index;
    private final List<ParameterContext> contexts;
    private final Map<String, String> externalServices;
    private final Predicate<String> reserved;
    private final Set<String> usedIds = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    /** @param reserved the ids that nothing new may get, since something is still stored under them */
    public FlowEditor(Flow flow, Predicate<String> reserved) {
        this.index = new FlowIndex(flow.root());
        this.contexts = new ArrayList<>(flow.contexts());
        this.externalServices = new LinkedHashMap<>(flow.externalServices());
        this.reserved = reserved;
        for (Element element : index.all()) usedIds.add(element.id());
    }

    public Flow flow() {
        return new Flow((Group) index.assemble(index.rootId()), contexts, externalServices);
    }

    /** The elements as they now are. Ask it, and not a group, what the group holds. */
    public FlowIndex index() {
        return index;
    }

    /** What the author of the edits should know, as sentences. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Adds anything but a connection, under a new id, which it returns. */
    public String add(String groupId, Element element) {
        index.group(groupId);
        String id = newId(element, groupId);
        index.add(groupId, element.with(element.header().withId(id)));
        return id;
    }

    /** A connection with the thresholds and the expiry that its group gives new ones. It is not in the flow yet. */
    public Connection blankConnection(String fromId, String toId) {
        return new Rewiring(this).blank(fromId, toId);
    }

    /** Adds a connection in the group that its ends are in, with ports if they are in different ones. */
    public String connect(Connection connection) {
        return new Rewiring(this).add(connection);
    }

    /** Puts an element in the place of the one with its id. A group keeps what it holds. */
    public void replace(Element element) {
        Element old = index.get(element.id());
        if (index.isRemote(old.id()))
            throw new EditException("The port " + index.describe(old.id()) + " of a remote group cannot be changed.");
        index.replace(element);
        if (element instanceof Connection now
                && old instanceof Connection was
                && !(now.from().equals(was.from()) && now.to().equals(was.to()))) new Rewiring(this).redirect(now);
    }

    /** Removes elements with all that they hold, their connections, and the services that were written inside them. */
    public void remove(Collection<String> ids) {
        var gone = new HashSet<String>();
        for (String id : withOwnServices(ids)) {
            checkLoose(id, "removed");
            for (Element element : index.within(id)) gone.add(element.id());
        }
        for (Connection connection : index.all(Connection.class)) {
            if (gone.contains(connection.from().id())
                    || gone.contains(connection.to().id())) gone.add(connection.id());
        }
        for (String id : gone) {
            if (index.find(id).isPresent()) index.remove(id);
        }
    }

    /** Moves elements into a group. Connections among the ids go wherever their ends do, and ports stay. */
    public void move(Collection<String> ids, String groupId) {
        index.group(groupId);
        var rewiring = new Rewiring(this);
        Set<String> sound = rewiring.soundConnections();
        for (String id : withOwnServices(ids)) {
            checkLoose(id, "moved");
            if (index.get(id) instanceof Connection || index.get(id) instanceof Port) continue;
            if (index.ancestry(groupId).contains(id))
                throw new EditException(index.describe(id) + " cannot be moved into itself.");
            lendContext(index.group(requireNonNull(index.parentOf(id))).parameterContext(), groupId, index.get(id));
            index.attach(id, groupId);
        }
        rewiring.mend(sound);
    }

    /** Puts elements of one group into a new group where they were, and returns its id. */
    public String enclose(Collection<String> ids, @Nullable String chosenName) {
        String parentId = commonGroup(ids);
        String name = chosenName == null ? freeName("Group", parentId) : chosenName;
        Header header = Header.named(name);
        Position corner = Placing.corner(ids.stream().map(index::get).toList());
        Group group = Group.of(name).withParameterContext(index.group(parentId).parameterContext());
        String id = add(parentId, group.with(corner == null ? header : header.at(corner)));
        move(ids, id);
        return id;
    }

    /** A flow of just these elements of one group, the connections between them, and the contexts that they use. */
    public Flow clip(Collection<String> ids) {
        return new Grafting(this).clip(index.group(commonGroup(ids)), withOwnServices(ids));
    }

    /** A group as a flow of its own, with ids from its names, and the services from around it that it uses. */
    public Flow standalone(String groupId) {
        return new Grafting(this).standalone(index.group(groupId));
    }

    /**
     * Adds copies of what another flow's root holds, with new ids.
     *
     * @param at where the top left one goes; null for a little beside its own place
     */
    public void paste(Flow clipping, String groupId, @Nullable Position at) {
        new Grafting(this).paste(clipping, groupId, at);
    }

    /** Adds a copy of another flow as a group, and returns that group's id. */
    public String embed(Flow flow, String groupId, @Nullable Position at) {
        return new Grafting(this).embed(flow, groupId, at);
    }

    /** The stem, with a number if something in the group has that name. */
    public String freeName(String stem, String groupId) {
        Set<String> taken = index.children(groupId).stream().map(Element::name).collect(Collectors.toSet());
        return Names.free(stem, taken::contains);
    }

    public Optional<ParameterContext> context(String name) {
        return contexts.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    /** Adds a context, or puts it in the place of the one that was called so; what named that one follows. */
    public void putContext(String formerName, ParameterContext context) {
        String name = context.name();
        if (name.isBlank()) throw new EditException("A parameter context needs a name.");
        if (!name.equals(formerName) && context(name).isPresent())
            throw new EditException("There is a parameter context \"" + name + "\" already. Choose another name.");
        context(formerName)
                .ifPresentOrElse(old -> contexts.set(contexts.indexOf(old), context), () -> contexts.add(context));
        contexts.replaceAll(each -> new ParameterContext(
                each.name(),
                each.description(),
                each.parameters(),
                each.inherited().stream()
                        .map(parent -> parent.equals(formerName) ? name : parent)
                        .toList(),
                each.location()));
        for (Group group : index.all(Group.class)) {
            if (formerName.equals(group.parameterContext())) index.replace(group.withParameterContext(name));
        }
    }

    public void removeContext(String name) {
        Stream<String> groups = index.all(Group.class).stream()
                .filter(group -> name.equals(group.parameterContext()))
                .map(group -> "the group " + index.describe(group.id()));
        Stream<String> heirs = contexts.stream()
                .filter(each -> each.inherited().contains(name))
                .map(each -> "the context \"" + each.name() + "\"");
        String users = Stream.concat(groups, heirs).collect(Collectors.joining(", "));
        if (!users.isEmpty())
            throw new EditException(
                    "The parameter context \"" + name + "\" is used by " + users + ". Change that first.");
        if (!contexts.removeIf(each -> each.name().equals(name)))
            throw new EditException("The flow has no parameter context \"" + name + "\".");
    }

    String newId(Element element, String groupId) {
        return claim(NaturalIds.of(element, groupId.equals(index.rootId()) ? null : groupId));
    }

    /** Takes an id that nothing has, had earlier in these edits, or has left data under. */
    String claim(String stem) {
        return Names.free(stem, id -> reserved.test(id) || !usedIds.add(id));
    }

    /** A group without a context takes that of an element that comes into it and refers to parameters. */
    void lendContext(@Nullable String context, String groupId, Element element) {
        Group group = index.group(groupId);
        if (group.parameterContext() == null
                && element instanceof Configured component
                && !ParameterUse.namesIn(component.configuration()).isEmpty())
            index.replace(group.withParameterContext(context));
    }

    List<ParameterContext> contexts() {
        return contexts;
    }

    Map<String, String> externalServices() {
        return externalServices;
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    /** The id of the component that a service was written inside, if its own id says that there is one. */
    static String ownerOf(ServiceSpec service) {
        return service.id().substring(0, Math.max(0, service.id().lastIndexOf('/')));
    }

    /** Adds the services that were written inside these components and that nothing else uses. */
    private Set<String> withOwnServices(Collection<String> ids) {
        var all = new LinkedHashSet<>(ids);
        var uses = new HashMap<String, Integer>();
        for (Configured component : index.all(Configured.class)) {
            for (PropertyValue value : component.configuration().properties().values()) {
                if (value.text() != null) uses.merge(value.text(), 1, Integer::sum);
            }
        }
        index.all(ServiceSpec.class).stream()
                .sorted(Comparator.comparingInt(service -> service.id().length()))
                .forEach(service -> {
                    boolean owned = all.contains(ownerOf(service))
                            && index.get(ownerOf(service)) instanceof Configured
                            && Objects.equals(index.parentOf(service.id()), index.parentOf(ownerOf(service)));
                    if (owned && uses.getOrDefault(service.id(), 0) <= 1) all.add(service.id());
                });
        return all;
    }

    private String commonGroup(Collection<String> ids) {
        var groups = new HashSet<String>();
        for (String id : ids) {
            checkLoose(id, "selected");
            groups.add(requireNonNull(index.parentOf(id)));
        }
        if (groups.size() != 1) throw new EditException("Select one element or more, all in the same group.");
        return groups.iterator().next();
    }

    private void checkLoose(String id, String verb) {
        String parentId = index.parentOf(index.get(id).id());
        if (parentId == null) throw new EditException("The root group cannot be " + verb + ".");
        if (index.isRemote(id)) throw new EditException("A remote group's port cannot be " + verb + " on its own.");
    }
}
