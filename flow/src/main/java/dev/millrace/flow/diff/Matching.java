package dev.millrace.flow.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which elements of two groups are the same ones, from the surest signs to the weakest. */
final class Matching {
    /** Each round can tell look-alikes apart by one more step of their surroundings. */
    private static final int MOST_ROUNDS = 20;

    private static final Function<Item, @Nullable Object> ID = Item::id;
    private static final Function<Item, @Nullable Object> NAME = Item::name;
    private static final Function<Item, @Nullable Object> TYPE = Item::type;

    private int pairs;

    void pair(List<Item> before, List<Item> after) {
        var rounds = new Rounds(before, after);
        rounds.pairUnique(List.of(ID, NAME, TYPE));
        rounds.pairUnique(List.of(NAME, TYPE));
        rounds.pairUnique(List.of(ID, TYPE));
        for (int round = 0, earlier = -1; round < MOST_ROUNDS && pairs > earlier; round++) {
            earlier = pairs;
            rounds.pairUnique(List.of(NAME, TYPE, Matching::content));
            rounds.pairUnique(List.of(NAME, TYPE, Matching::surroundings));
            rounds.pairUnique(List.of(TYPE, Matching::content, Matching::surroundings));
            if (pairs == earlier) rounds.pairUnique(List.of(TYPE, Matching::content));
            if (pairs == earlier) rounds.pairUnique(List.of(TYPE, Matching::surroundings));
        }
        rounds.pairInOrder(List.of(NAME, TYPE, Matching::content, Matching::surroundings));
        rounds.pairInOrder(List.of(NAME, TYPE));
        rounds.pairInOrder(List.of(NAME));
    }

    static Object content(Item item) {
        var content = new HashMap<String, String>();
        item.settings().forEach((name, value) -> content.put(name, value.key()));
        return List.of(content, item.children().stream().map(Item::tag).sorted().toList());
    }

    /** Its connections, without its own name; null if it has none, which says nothing. */
    private static @Nullable Object surroundings(Item item) {
        var ways = new ArrayList<String>();
        for (Item.Link link : item.links()) {
            boolean leaves = isAt(link.from(), item);
            Item other = leaves ? link.to() : link.from();
            ways.add((leaves ? "to " : "from ") + link.route() + " "
                    + (other == null || isAt(other, item) ? "" : other.tag()));
        }
        Collections.sort(ways);
        return ways.isEmpty() ? null : ways;
    }

    private static boolean isAt(@Nullable Item end, Item item) {
        return end != null && (end.equals(item) || item.equals(end.parent()));
    }

    private final class Rounds {
        private final List<Item> before;
        private final List<Item> after;

        Rounds(List<Item> before, List<Item> after) {
            this.before = before;
            this.after = after;
        }

        void pairUnique(List<Function<Item, @Nullable Object>> signs) {
            Map<Object, List<Item>> others = unpaired(after, signs);
            unpaired(before, signs).forEach((key, items) -> {
                List<Item> candidates = others.getOrDefault(key, List.of());
                if (items.size() == 1 && candidates.size() == 1)
                    items.getFirst().pairWith(candidates.getFirst(), pairs++);
            });
        }

        void pairInOrder(List<Function<Item, @Nullable Object>> signs) {
            Map<Object, List<Item>> others = unpaired(after, signs);
            unpaired(before, signs).forEach((key, items) -> {
                List<Item> candidates = others.getOrDefault(key, List.of());
                for (int i = 0; i < Math.min(items.size(), candidates.size()); i++)
                    items.get(i).pairWith(candidates.get(i), pairs++);
            });
        }

        private static Map<Object, List<Item>> unpaired(
                List<Item> items, List<Function<Item, @Nullable Object>> signs) {
            var byKey = new LinkedHashMap<Object, List<Item>>();
            for (Item item : items) {
                if (item.partner() != null) continue;
                var key = new ArrayList<@Nullable Object>(List.of(item.element().getClass()));
                for (var sign : signs) key.add(sign.apply(item));
                if (!key.contains(null))
                    byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(item);
            }
            return byKey;
        }
    }
}
