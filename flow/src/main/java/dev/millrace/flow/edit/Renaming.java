package dev.millrace.flow.edit;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.IdChange;
import dev.millrace.flow.model.RemoteGroup;
import java.util.HashSet;
import java.util.Set;

/** Readies a flow for being edited by id. */
public final class Renaming {
    private Renaming() {}

    /**
     * The flow with no id used twice. NiFi repeats ids where one versioned flow is used twice; such elements get the
     * ids that they have in a plan, so they keep their queues and state.
     */
    public static Flow unique(Flow flow) {
        var repeated = new HashSet<String>();
        findRepeats(flow.root(), new HashSet<>(), repeated);
        if (repeated.isEmpty()) return flow;
        Group root = flow.root();
        var taken = new HashSet<>(Set.of(root.id()));
        var change = new IdChange((siblings, groupId) -> element -> Names.free(
                repeated.contains(element.id()) ? groupId + "/" + element.id() : element.id(), id -> !taken.add(id)));
        return flow.with(root.withElements(change.apply(root.elements(), root.id())));
    }

    private static void findRepeats(Element element, Set<String> seen, Set<String> repeated) {
        if (!seen.add(element.id())) repeated.add(element.id());
        if (element instanceof Group group) group.elements().forEach(inner -> findRepeats(inner, seen, repeated));
        if (element instanceof RemoteGroup remote) remote.ports().forEach(port -> findRepeats(port, seen, repeated));
    }
}
