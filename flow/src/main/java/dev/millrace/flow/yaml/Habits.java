package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.ParameterContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The choices that a file's author made and that the model does not keep, so that saving can make them again. */
final class Habits {
    private record Keyed(String id, String name) {}

    private final Map<Keyed, String> keys = new HashMap<>();
    private final Map<String, List<String>> chains = new HashMap<>();
    private final Set<String> typesAsValues = new HashSet<>();
    private final Set<String> listedContexts = new HashSet<>();
    private final Set<String> listedConnections = new HashSet<>();

    void noteKey(Header header, String key) {
        keys.put(new Keyed(header.id(), header.name()), key);
    }

    /** Null for an element that is new or has been renamed. */
    @Nullable
    String keyOf(Element element) {
        return keys.get(new Keyed(element.id(), element.name()));
    }

    void noteChain(String groupId, List<String> ids) {
        chains.put(groupId, ids);
    }

    /** The ids in a group's chain. */
    List<String> chainOf(Group group) {
        return chains.getOrDefault(group.id(), List.of());
    }

    void noteTypeAsValue(String id) {
        typesAsValues.add(id);
    }

    /** Whether it has {@code type} and {@code properties}, and not its type as a key. */
    boolean hasTypeAsValue(Element component) {
        return typesAsValues.contains(component.id());
    }

    void noteListed(Connection connection) {
        listedConnections.add(connection.id());
    }

    /** Whether it is under "connections". */
    boolean isListed(Connection connection) {
        return listedConnections.contains(connection.id());
    }

    void noteListed(ParameterContext context) {
        listedContexts.add(context.name());
    }

    /** Whether it is under {@code parameter contexts}. */
    boolean isListed(ParameterContext context) {
        return listedContexts.contains(context.name());
    }
}
