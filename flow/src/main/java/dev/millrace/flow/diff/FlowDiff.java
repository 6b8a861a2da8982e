package dev.millrace.flow.diff;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Secrets;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What two flows do differently. Neither need be valid. */
public final class FlowDiff {
    private final Outline first;
    private final Outline second;
    private final Matching matching = new Matching();
    private final List<Change> changes = new ArrayList<>();
    private final Set<List<@Nullable String>> comparedContexts = new HashSet<>();

    private FlowDiff(Outline first, Outline second) {
        this.first = first;
        this.second = second;
    }

    public static List<Change> between(Flow before, Flow after, Catalog catalog) {
        var secrets = new Secrets(catalog, before, after);
        var diff = new FlowDiff(new Outline(before, catalog, secrets), new Outline(after, catalog, secrets));
        Item old = diff.first.root();
        Item now = diff.second.root();
        diff.match(old, now);
        diff.compare(old, now);
        return List.copyOf(diff.changes);
    }

    private void match(Item old, Item now) {
        matching.pair(old.children(), now.children());
        for (Item child : old.children()) {
            Item partner = child.partner();
            if (partner != null && !child.children().isEmpty()) match(child, partner);
        }
    }

    private void compare(Item old, Item now) {
        // The root is often named after its file.
        if (old.parent() != null && !old.label().equals(now.label())) {
            changes.add(new Change(Change.Kind.RENAMED, old + " to \"" + now.label() + "\"", List.of()));
        }
        var details = new ArrayList<String>();
        if (!old.type().equals(now.type())) details.add("type: " + old.type() + " -> " + now.type());
        details.addAll(Value.differences(old.settings(), now.settings()));
        changed(now.toString(), details);
        if (old.element() instanceof Group oldGroup
                && now.element() instanceof Group group
                && comparedContexts.add(Arrays.asList(oldGroup.parameterContext(), group.parameterContext()))) {
            changed(
                    "the parameters of " + now.path(),
                    Value.differences(first.parameters(oldGroup), second.parameters(group)));
        }
        for (Item child : old.children()) {
            if (child.partner() == null) changes.add(new Change(Change.Kind.REMOVED, child.toString(), List.of()));
        }
        for (Item child : now.children()) {
            Item partner = child.partner();
            if (partner == null) added(child);
            else compare(partner, child);
        }
        compareLinks(old.ownLinks(), now.ownLinks(), now);
    }

    private void added(Item item) {
        changes.add(new Change(Change.Kind.ADDED, item.toString(), Value.listing(item.settings())));
        item.children().forEach(this::added);
        compareLinks(List.of(), item.ownLinks(), item);
    }

    private void compareLinks(List<Item.Link> before, List<Item.Link> after, Item group) {
        var remaining = new LinkedHashMap<String, List<Item.Link>>();
        for (Item.Link link : before)
            remaining.computeIfAbsent(link.key(), key -> new ArrayList<>()).add(link);
        var additions = new ArrayList<Change>();
        for (Item.Link link : after) {
            List<Item.Link> candidates = remaining.get(link.key());
            if (candidates == null || candidates.isEmpty()) {
                additions.add(new Change(Change.Kind.ADDED, name(link, group), Value.listing(link.settings())));
            } else {
                changed(
                        name(link, group),
                        Value.differences(candidates.removeFirst().settings(), link.settings()));
            }
        }
        remaining.values().stream()
                .flatMap(List::stream)
                .forEach(link -> changes.add(new Change(Change.Kind.REMOVED, name(link, group), List.of())));
        changes.addAll(additions);
    }

    private void changed(String subject, List<String> details) {
        if (!details.isEmpty()) changes.add(new Change(Change.Kind.CHANGED, subject, List.copyOf(details)));
    }

    private static String name(Item.Link link, Item group) {
        return "connection in " + group.path() + ": " + name(link.from(), "output port")
                + (link.route().isEmpty() ? "" : " [" + link.route() + "]") + " -> " + name(link.to(), "input port");
    }

    /** @param innerPort the kind of port that, at this end, belongs to an inner group */
    private static String name(@Nullable Item end, String innerPort) {
        if (end == null) return "(missing)";
        return end.type().equals(innerPort) ? requireNonNull(end.parent()).label() + " / " + end.label() : end.label();
    }
}
