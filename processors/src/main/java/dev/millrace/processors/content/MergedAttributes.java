package dev.millrace.processors.content;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Attributes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Works out which attributes a merged FlowFile inherits. Each member is compared with the one before it, and only in
 * the layers that the two do not share.
 */
public final class MergedAttributes {
    public enum Strategy {
        /** Those that all members have, with the same value. */
        @Choice("Keep Only Common Attributes")
        COMMON,
        /** Those that have the same value on all members that have them. */
        @Choice("Keep All Unique Attributes")
        UNIQUE
    }

    private static final int LAYERS_REMEMBERED = 64;

    private final Strategy strategy;
    private final Map<String, String> kept = new LinkedHashMap<>();
    private final Set<String> conflicting = new HashSet<>();
    /** For each shape of layer, the positions of the names that may still be kept. Soon there are few. */
    private final IdentityHashMap<AttributeNames, int[]> undecidedByLayer = new IdentityHashMap<>();

    private Attributes previous = Attributes.NONE;
    private int count;

    public MergedAttributes(Strategy strategy) {
        this.strategy = strategy;
    }

    public void add(FlowFile member) {
        Attributes current = member.layers();
        if (count++ == 0) kept.putAll(current.toMap());
        else compare(current);
        previous = current;
    }

    int count() {
        return count;
    }

    public Map<String, String> toMap() {
        return kept;
    }

    @SuppressWarnings("ReferenceEquality") // A shared layer is the same object, and so is all below it.
    private void compare(Attributes current) {
        Attributes ours = current;
        Attributes theirs = previous;
        while (ours != theirs) {
            AttributeNames names = ours.layerNames();
            if (names == theirs.layerNames()) {
                for (int i : undecided(names)) {
                    if (!Objects.equals(ours.layerValue(i), theirs.layerValue(i))) check(names.get(i), current);
                }
            } else {
                checkAll(names, current);
                checkAll(theirs.layerNames(), current);
            }
            ours = Objects.requireNonNullElse(ours.below(), Attributes.NONE);
            theirs = Objects.requireNonNullElse(theirs.below(), Attributes.NONE);
        }
    }

    private void checkAll(AttributeNames names, Attributes current) {
        for (int i = 0; i < names.size(); i++) check(names.get(i), current);
    }

    private int[] undecided(AttributeNames names) {
        int[] positions = undecidedByLayer.get(names);
        if (positions == null) {
            if (undecidedByLayer.size() == LAYERS_REMEMBERED) undecidedByLayer.clear();
            positions = IntStream.range(0, names.size())
                    .filter(i -> isUndecided(names.get(i)))
                    .toArray();
            undecidedByLayer.put(names, positions);
        }
        return positions;
    }

    private boolean isUndecided(String name) {
        return strategy == Strategy.COMMON ? kept.containsKey(name) : !conflicting.contains(name);
    }

    private void check(String name, Attributes current) {
        if (!isUndecided(name)) return;
        String value = current.get(name);
        if (value == null && strategy == Strategy.UNIQUE) return;
        String earlier = value == null ? null : kept.putIfAbsent(name, value);
        if (value == null || (earlier != null && !earlier.equals(value))) {
            kept.remove(name);
            conflicting.add(name);
            undecidedByLayer.clear();
        }
    }
}
