package dev.millrace.server.registry;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.diff.Change;
import dev.millrace.flow.diff.FlowDiff;
import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How a group differs from its version. Values of parameters belong to the place where a flow runs, and do not count. */
final class LocalChanges {
    private static final Change LOOKS =
            new Change(Change.Kind.CHANGED, "positions, labels, colours or comments", List.of());

    private LocalChanges() {}

    /** Both as they are read from the registry's text. */
    static List<Change> between(Flow version, Flow group, Catalog catalog) {
        var changes = new ArrayList<>(FlowDiff.between(version.withContexts(group.contexts()), group, catalog));
        boolean areSameElements = changes.stream().allMatch(change -> change.kind() == Change.Kind.CHANGED);
        if (areSameElements && !looks(version).equals(looks(group))) changes.add(LOOKS);
        return changes;
    }

    /** What {@link FlowDiff} passes over, since it changes nothing that the flow does. */
    private static Map<List<Object>, Long> looks(Flow flow) {
        return new FlowIndex(flow.root())
                .all().stream()
                        .map(element -> {
                            Header header = element.header();
                            Object own = switch (element) {
                                case Label label -> List.of(label.text(), label.width(), label.height());
                                case Connection link ->
                                    List.of(link.bends(), link.name().equals(link.id()) ? "" : link.name());
                                default -> element.id().equals(flow.root().id()) ? "" : element.name();
                            };
                            return List.of(
                                    own, header.comments(), Optional.ofNullable(header.position()), header.style());
                        })
                        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }
}
