package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.store.AttributeEncoder;
import dev.millrace.engine.store.Decoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The attribute changes of the event that a cursor is at. It reads what {@link AttributeEncoder} wrote, in place and
 * without making text, since a search passes millions of events for each that it shows.
 */
final class Changes {
    /** The value of an attribute that was removed. Others are {@link Bytes}, {@link Long} or {@link FlowFileId}. */
    static final Object REMOVED = new Object();

    private final List<Bytes> lateValues;
    private final List<Layer> layers = new ArrayList<>();
    private int depth;

    /** An attribute's name, with the hash that tells most names apart. */
    record Name(Bytes text, long hash) {
        static Name of(Bytes text) {
            return new Name(text, Keys.hash(text));
        }

        boolean is(Name other) {
            return hash == other.hash && Keys.same(text, other.text);
        }
    }

    private static final class Layer {
        Name[] names = {};
        Object[] values = {};
    }

    Changes(List<Bytes> lateValues) {
        this.lateValues = lateValues;
    }

    /** Moves on to the next event's changes, and gives out those that it does not share with the last. */
    void read(Decoder in, BiConsumer<Name, Object> fresh) {
        int shared = in.size();
        depth = in.size();
        while (layers.size() < depth) layers.add(new Layer());
        for (int level = shared; level < depth; level++) read(in, layers.get(level), fresh);
    }

    boolean isEmpty() {
        return depth == 0;
    }

    /** Null if the event leaves the attribute as it was. */
    @Nullable
    Object valueOf(Name name) {
        for (int level = depth - 1; level >= 0; level--) {
            Layer layer = layers.get(level);
            for (int i = layer.names.length - 1; i >= 0; i--) {
                if (layer.names[i].is(name)) return layer.values[i];
            }
        }
        return null;
    }

    Map<String, @Nullable String> toMap() {
        var all = new LinkedHashMap<String, @Nullable String>();
        for (Layer layer : layers.subList(0, depth)) {
            for (int i = 0; i < layer.names.length; i++)
                all.put(layer.names[i].text().text(), text(layer.values[i]));
        }
        return all;
    }

    private void read(Decoder in, Layer layer, BiConsumer<Name, Object> fresh) {
        int header = in.size();
        if (header != 0) {
            layer.names = new Name[header - 1];
            layer.values = new Object[header - 1];
        }
        for (int i = 0; i < layer.values.length; i++) {
            if (header != 0) layer.names[i] = Name.of(in.bytes());
            int tag = in.tag();
            if (tag == AttributeEncoder.AS_BEFORE) continue;
            layer.values[i] = readValue(in, tag);
            if (tag != AttributeEncoder.REMOVED) fresh.accept(layer.names[i], layer.values[i]);
        }
    }

    private Object readValue(Decoder in, int tag) {
        return switch (tag) {
            case AttributeEncoder.REMOVED -> REMOVED;
            case AttributeEncoder.TEXT -> in.bytes();
            case AttributeEncoder.NUMBER -> Long.valueOf(in.difference());
            case AttributeEncoder.ID -> new FlowFileId(in.count(), in.count());
            case AttributeEncoder.LATE -> lateValues.get(in.size());
            default -> throw new IllegalStateException("unknown kind of attribute value");
        };
    }

    private static @Nullable String text(Object value) {
        if (value == REMOVED) return null;
        return value instanceof Bytes bytes ? bytes.text() : value.toString();
    }
}
