package dev.millrace.api;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to make one layer of many. FlowFiles that went the same way have layers of the same names, so this is worked out
 * once, and they go on sharing their names.
 */
final class Flattening {
    private final List<AttributeNames> layers = new ArrayList<>();
    private final AttributeNames names;

    /** For each layer from the top down, where its values go; -1 for those that a higher layer hides. */
    private final int[][] places;

    private Flattening(Attributes top) {
        for (Attributes layer = top; layer != null; layer = layer.below()) layers.add(layer.layerNames());
        var all = new LinkedHashSet<String>();
        for (AttributeNames layer : layers.reversed()) {
            for (int i = 0; i < layer.size(); i++) all.add(layer.get(i));
        }
        names = AttributeNames.of(all);
        places = new int[layers.size()][];
        for (int depth = 0; depth < places.length; depth++) {
            AttributeNames layer = layers.get(depth);
            places[depth] = new int[layer.size()];
            for (int i = layer.size() - 1; i >= 0; i--)
                places[depth][i] = all.remove(layer.get(i)) ? names.indexOf(layer.get(i)) : -1;
        }
    }

    /** The same attributes in one layer; null if a layer removes one, which would leave its name behind for ever. */
    static @Nullable Attributes of(Attributes top) {
        Flattening known = top.layerNames().flattening;
        if (known == null || !known.fits(top)) {
            known = new Flattening(top);
            top.layerNames().flattening = known;
        }
        return known.apply(top);
    }

    @SuppressWarnings("ReferenceEquality") // Equal names only cost a new flattening.
    private boolean fits(Attributes top) {
        int depth = 0;
        for (Attributes layer = top; layer != null; layer = layer.below()) {
            if (depth == layers.size() || layers.get(depth++) != layer.layerNames()) return false;
        }
        return depth == layers.size();
    }

    private @Nullable Attributes apply(Attributes top) {
        var values = new Object[names.size()];
        int depth = 0;
        for (Attributes layer = top; layer != null; layer = layer.below()) {
            int[] to = places[depth++];
            for (int i = 0; i < to.length; i++) {
                Object value = layer.layerValue(i);
                if (value == null) return null;
                if (to[i] >= 0) values[to[i]] = value;
            }
        }
        return Attributes.NONE.with(names, values);
    }
}
