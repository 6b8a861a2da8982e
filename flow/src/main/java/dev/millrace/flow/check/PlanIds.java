package dev.millrace.flow.check;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import java.util.HashSet;
import java.util.Set;

/**
 * Ids that are unique in a plan. Those of a flow need only be unique in their group, since NiFi repeats them where one
 * versioned flow is used twice.
 */
final class PlanIds {
    private final Set<String> repeated = new HashSet<>();

    PlanIds(Group root) {
        findRepeats(root, new HashSet<>());
    }

    String of(Scope scope, Element element) {
        return repeated.contains(element.id()) ? scope.id() + "/" + element.id() : element.id();
    }

    private void findRepeats(Element element, Set<String> seen) {
        if (!seen.add(element.id())) repeated.add(element.id());
        if (element instanceof Group group) {
            for (Element inner : group.elements()) findRepeats(inner, seen);
        }
    }
}
