package dev.millrace.api;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile's attributes, as a layer of changes over those it had before. Layers are shared, so a split stores its
 * parent's attributes once, and what a step changed is the layers that it added.
 */
public final class Attributes {
    public static final Attributes NONE = new Attributes(null, AttributeNames.of(), new Object[0]);

    /** Bounds the cost of a look-up, and the memory of a FlowFile that goes round a loop. */
    private static final int MAX_DEPTH = 16;

    /** With more of the 32 set, too few look-ups could skip. */
    private static final int MAX_BITS = 8;

    private final @Nullable Attributes below;
    private final AttributeNames names;
    private final @Nullable Object[] values;
    private final int depth;

    /** A look-up for a name whose bit is not among these can skip from this layer straight to a lower one. */
    private final int bits;

    private final @Nullable Attributes skipsTo;

    private Attributes(@Nullable Attributes below, AttributeNames names, @Nullable Object[] values) {
        this.below = below;
        this.names = names;
        this.values = values;
        this.depth = below == null ? 0 : below.depth + 1;
        if (below != null && Integer.bitCount(below.bits | names.bits) <= MAX_BITS) {
            bits = below.bits | names.bits;
            skipsTo = below.skipsTo;
        } else {
            bits = names.bits;
            skipsTo = below;
        }
    }

    /**
     * Adds a layer, keeping the array. A value is a string, or something immutable whose {@code toString} gives the
     * text when it is read; null removes the attribute.
     */
    public Attributes with(AttributeNames names, @Nullable Object... values) {
        if (names.size() != values.length) {
            throw new IllegalArgumentException(names.size() + " attribute names but " + values.length + " values");
        }
        return new Attributes(depth < MAX_DEPTH ? this : flattened(), names, values);
    }

    public @Nullable String get(String name) {
        int bit = AttributeNames.bit(name);
        for (Attributes layer = this; layer != null; ) {
            if ((layer.bits & bit) == 0) {
                layer = layer.skipsTo;
                continue;
            }
            int index = layer.names.indexOf(name);
            if (index >= 0) {
                Object value = layer.values[index];
                return value == null ? null : value.toString();
            }
            layer = layer.below;
        }
        return null;
    }

    /** A new map of every attribute, in the order that they were first set. */
    public Map<String, String> toMap() {
        var text = new LinkedHashMap<String, String>();
        collect().forEach((name, value) -> text.put(name, value.toString()));
        return text;
    }

    /** The attributes before this layer; null for {@link #NONE}. */
    public @Nullable Attributes below() {
        return below;
    }

    public AttributeNames layerNames() {
        return names;
    }

    /** A value of this layer, as it was given. */
    public @Nullable Object layerValue(int index) {
        return values[index];
    }

    private Attributes flattened() {
        Attributes shared = Flattening.of(this);
        if (shared != null) return shared;
        var all = collect();
        return new Attributes(
                NONE, AttributeNames.of(all.keySet()), all.values().toArray());
    }

    private Map<String, Object> collect() {
        Map<String, Object> all = below == null ? new LinkedHashMap<>() : below.collect();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value == null) all.remove(names.get(i));
            else all.put(names.get(i), value);
        }
        return all;
    }
}
