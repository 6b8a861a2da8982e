package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.IdChange;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Replaces the UUIDs of a flow with the ids that follow from its names, which need not be written. */
final class NamedIds {
    private final Map<String, String> allServices = new HashMap<>();
    private boolean changed;

    /** Whether any was replaced. */
    boolean hasChanged() {
        return changed;
    }

    Flow apply(Flow flow) {
        Group old = flow.root();
        Group root = (Group) old.with(old.header().withId(named(old, Ids.ROOT_ID)));
        var change = new IdChange((siblings, groupId) ->
                among(siblings, siblings.equals(old.elements()) ? Ids.ROOT : Ids.inside(groupId)));
        root = root.withElements(change.apply(old.elements(), root.id()));
        var contexts = new ArrayList<ParameterContext>();
        for (ParameterContext context : flow.contexts()) {
            contexts.add(context.withParameters(context.parameters().stream()
                    .map(each -> allServices.containsKey(each.value())
                            ? each.withValue(allServices.get(each.value()))
                            : each)
                    .toList()));
        }
        return new Flow(root, contexts, flow.externalServices());
    }

    private Function<Element, String> among(List<? extends Element> siblings, Ids ids) {
        var keys = new Keys(siblings, ids, new Habits());
        var taken = new HashSet<String>();
        for (Element element : siblings) {
            if (element instanceof Connection) taken.add(element.id());
        }
        var counts = new HashMap<String, Integer>();
        return element -> {
            if (!Ids.isUuid(element.id())) return element.id();
            if (element instanceof Connection connection) {
                String stem =
                        ids.ofConnection(connection.from().id(), connection.to().id());
                String id = stem;
                while (!taken.add(id)) id = stem + " (" + (counts.merge(stem, 1, Integer::sum) + 1) + ")";
                return named(element, id);
            }
            String id = ids.of(element).ofKey(keys.of(element));
            if (element instanceof ServiceSpec) allServices.putIfAbsent(element.id(), id);
            return named(element, id);
        };
    }

    private String named(Element element, String namedId) {
        if (!Ids.isUuid(element.id())) return element.id();
        changed |= !namedId.equals(element.id());
        return namedId;
    }
}
