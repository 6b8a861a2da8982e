package dev.millrace.flow.edit;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.RemoteGroup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A flow's elements by their ids, which must be {@linkplain Renaming#unique unique}. Only an editor changes one. */
public final class FlowIndex {
    private final String rootId;
    private final Map<String, Element> elements = new LinkedHashMap<>();
    private final Map<String, String> parents = new HashMap<>();
    private final Map<String, Set<String>> children = new HashMap<>();

    public FlowIndex(Group root) {
        rootId = root.id();
        elements.put(rootId, root);
        for (Element element : root.elements()) add(rootId, element);
    }

    public String rootId() {
        return rootId;
    }

    /** The root first, and each group before what it holds. */
    public Collection<Element> all() {
        return Collections.unmodifiableCollection(elements.values());
    }

    public <E> List<E> all(Class<E> kind) {
        return elements.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public Optional<Element> find(String id) {
        return Optional.ofNullable(elements.get(id));
    }

    /** @throws EditException if there is none */
    public Element get(String id) {
        Element element = elements.get(id);
        if (element == null) throw new EditException("The flow has nothing with the id \"" + id + "\".");
        return element;
    }

    /** @throws EditException if there is none, or it is something else */
    public Group group(String id) {
        if (get(id) instanceof Group group) return group;
        throw new EditException(describe(id) + " is not a group.");
    }

    /** The id of the group or remote group that holds it; null for the root. */
    public @Nullable String parentOf(String id) {
        return parents.get(id);
    }

    /** Whether it is a port of a remote group. */
    public boolean isRemote(String id) {
        return elements.get(parents.get(id)) instanceof RemoteGroup;
    }

    /** What it holds directly. */
    public List<Element> children(String id) {
        return children.getOrDefault(id, Set.of()).stream().map(this::get).toList();
    }

    /** The element, and all that it holds at any depth. */
    public List<Element> within(String id) {
        var found = new ArrayList<>(List.of(get(id)));
        for (int i = 0; i < found.size(); i++)
            found.addAll(children(found.get(i).id()));
        return found;
    }

    /** Its id, then those of the groups around it up to the root. */
    public List<String> ancestry(String id) {
        var ids = new ArrayList<String>();
        for (String at = id; at != null; at = parents.get(at)) ids.add(at);
        return ids;
    }

    /** Its name in quotes, or what it is if it has none; for messages. */
    public String describe(String id) {
        Element element = elements.get(id);
        if (element instanceof Connection connection)
            return "the connection from " + describe(connection.from().id()) + " to "
                    + describe(connection.to().id());
        if (element == null || !element.name().isEmpty()) return "\"" + (element == null ? id : element.name()) + "\"";
        return element instanceof Label ? "a label" : element instanceof Funnel ? "a funnel" : "\"" + id + "\"";
    }

    /** The name of one, or the number of several. */
    public String describe(Collection<String> ids) {
        return ids.size() == 1 ? describe(ids.iterator().next()) : ids.size() + " elements";
    }

    /** The element as it now is, with all that it holds. */
    Element assemble(String id) {
        Element element = get(id);
        if (!(element instanceof Group group)) return element;
        return group.withElements(
                children.getOrDefault(id, Set.of()).stream().map(this::assemble).toList());
    }

    void add(String parentId, Element element) {
        elements.put(element.id(), element);
        attach(element.id(), parentId);
        if (element instanceof Group group) group.elements().forEach(inner -> add(group.id(), inner));
        if (element instanceof RemoteGroup remote) remote.ports().forEach(port -> add(remote.id(), port));
    }

    void replace(Element element) {
        elements.put(element.id(), element);
    }

    void attach(String id, String parentId) {
        if (parentId.equals(parents.get(id))) return;
        detach(id);
        parents.put(id, parentId);
        children.computeIfAbsent(parentId, unused -> new LinkedHashSet<>()).add(id);
    }

    void remove(String id) {
        for (Element element : within(id)) {
            detach(element.id());
            elements.remove(element.id());
            children.remove(element.id());
        }
    }

    private void detach(String id) {
        Set<String> siblings = children.get(parents.remove(id));
        if (siblings != null) siblings.remove(id);
    }
}
