package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.RemoteGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The key of each element of a group: its name, unless that is empty, shared or unfit to be one. */
final class Keys {
    private static final int LONGEST = 200;

    private final IdentityHashMap<Element, String> keys = new IdentityHashMap<>();
    private final Ids ids;
    private final Habits habits;

    Keys(List<? extends Element> elements, Ids ids, Habits habits) {
        this.ids = ids;
        this.habits = habits;
        var bySpace = new HashMap<Ids, List<Element>>();
        for (Element element : elements) {
            if (!(element instanceof Connection))
                bySpace.computeIfAbsent(ids.of(element), unused -> new ArrayList<>())
                        .add(element);
        }
        bySpace.values().forEach(this::allot);
    }

    /** What a group or a remote group holds; nothing for other elements. */
    static List<? extends Element> inside(Element element) {
        if (element instanceof Group group) return group.elements();
        return element instanceof RemoteGroup remote ? remote.ports() : List.of();
    }

    String of(Element element) {
        return requireNonNull(keys.get(element));
    }

    /** In the order of their keys. */
    <E extends Element> List<E> sorted(List<E> elements) {
        return elements.stream().sorted(Comparator.comparing(this::of)).toList();
    }

    private void allot(List<Element> elements) {
        // So that the outcome does not depend on the order in which a file happens to list them.
        elements.sort(Comparator.comparing(Element::id));
        var uses = new HashMap<String, Integer>();
        for (Element element : elements) uses.merge(element.name(), 1, Integer::sum);
        var taken = new HashSet<String>();
        offer(elements, taken, habits::keyOf);
        offer(
                elements,
                taken,
                each -> isFit(each.name()) && uses.getOrDefault(each.name(), 0) == 1 ? each.name() : null);
        offer(elements, taken, this::fromId);
        var counts = new HashMap<String, Integer>();
        for (Element element : elements) {
            while (!keys.containsKey(element)) {
                int count = counts.merge(stem(element), 1, Integer::sum);
                String key = count == 1 ? stem(element) : stem(element) + " (" + count + ")";
                if (taken.add(key)) keys.put(element, key);
            }
        }
    }

    private void offer(List<Element> elements, Set<String> taken, Function<Element, @Nullable String> proposal) {
        for (Element element : elements) {
            String key = keys.containsKey(element) ? null : proposal.apply(element);
            if (key != null && taken.add(key)) keys.put(element, key);
        }
    }

    /** The key that its id came from, unless that would be a misleading one. */
    private @Nullable String fromId(Element element) {
        String local = ids.of(element).write(element.id());
        boolean fits = !isFit(element.name()) || local.startsWith(element.name());
        return fits && !local.isBlank() && !local.startsWith("/") && !Ids.isUuid(local) ? local : null;
    }

    static String stem(Element element) {
        if (isFit(element.name())) return element.name();
        return element instanceof Funnel ? "funnel" : element instanceof Label ? "label" : "unnamed";
    }

    static boolean isFit(String name) {
        return !name.isBlank() && !name.startsWith("/") && !name.contains("\n") && name.length() <= LONGEST;
    }
}
