package dev.millrace.engine.store;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Attributes;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.LateValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a series of FlowFiles' attributes, each as its differences from the one before. */
public final class AttributeEncoder {
    public static final int REMOVED = 0;
    public static final int AS_BEFORE = 1;
    public static final int TEXT = 2;
    public static final int NUMBER = 3;
    public static final int ID = 4;
    public static final int LATE = 5;

    private final Encoder out;
    private final List<LateValue> lateValues = new ArrayList<>();
    private List<Attributes> previous = new ArrayList<>();
    private List<Attributes> current = new ArrayList<>();

    public AttributeEncoder(Encoder out) {
        this.out = out;
    }

    /** Writes the layers above the base, or all of them if it is not among them. */
    public void write(Attributes attributes, Attributes base) {
        current.clear();
        for (Attributes layer = attributes; layer != base && layer.below() != null; layer = layer.below()) {
            current.add(layer);
        }
        int depth = current.size();
        int shared = 0;
        while (shared < depth && fromBottom(current, shared) == fromBottom(previous, shared)) shared++;
        out.count(shared).count(depth);
        for (int level = shared; level < depth; level++) {
            writeLayer(current.get(depth - 1 - level), fromBottom(previous, level));
        }
        var spare = previous;
        previous = current;
        current = spare;
    }

    /** The values that were written as references, to be stored beside the series once they are known. */
    public List<LateValue> lateValues() {
        return lateValues;
    }

    private static @Nullable Attributes fromBottom(List<Attributes> layers, int level) {
        return level < layers.size() ? layers.get(layers.size() - 1 - level) : null;
    }

    private void writeLayer(Attributes layer, @Nullable Attributes before) {
        AttributeNames names = layer.layerNames();
        Attributes alike = before != null && sameNames(names, before.layerNames()) ? before : null;
        out.count(alike != null ? 0 : names.size() + 1L);
        for (int i = 0; i < names.size(); i++) {
            if (alike == null) out.text(names.get(i));
            Object value = layer.layerValue(i);
            if (value == null) out.tag(REMOVED);
            else if (alike != null && value.equals(alike.layerValue(i))) out.tag(AS_BEFORE);
            else writeValue(value);
        }
    }

    private void writeValue(Object value) {
        if (value instanceof String text) {
            out.tag(TEXT).text(text);
        } else if (value instanceof Integer || value instanceof Long) {
            out.tag(NUMBER).difference(((Number) value).longValue());
        } else if (value instanceof FlowFileId id) {
            out.tag(ID).count(id.epoch()).count(id.serial());
        } else if (value instanceof LateValue late && !late.isSet()) {
            if (lateValues.isEmpty() || lateValues.getLast() != late) lateValues.add(late);
            out.tag(LATE).count(lateValues.size() - 1L);
        } else {
            out.tag(TEXT).text(value.toString());
        }
    }

    private static boolean sameNames(AttributeNames these, AttributeNames those) {
        if (these == those) return true;
        if (these.size() != those.size()) return false;
        for (int i = 0; i < these.size(); i++) {
            if (!these.get(i).equals(those.get(i))) return false;
        }
        return true;
    }
}
