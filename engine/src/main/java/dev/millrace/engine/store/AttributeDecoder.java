package dev.millrace.engine.store;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Attributes;
import dev.millrace.api.FlowFileId;
import java.util.ArrayList;
import java.util.List;

/** Reads what an {@link AttributeEncoder} wrote, sharing layers as the originals did. */
public final class AttributeDecoder {
    private final Decoder in;
    private final List<?> lateValues;
    private List<Attributes> previous = List.of();

    public AttributeDecoder(Decoder in, List<?> lateValues) {
        this.in = in;
        this.lateValues = lateValues;
    }

    public Attributes read() {
        var layers = new ArrayList<>(previous.subList(0, in.size()));
        for (int depth = in.size(); layers.size() < depth; ) {
            Attributes below = layers.isEmpty() ? Attributes.NONE : layers.getLast();
            layers.add(readLayer(below, layers.size() < previous.size() ? previous.get(layers.size()) : below));
        }
        previous = layers;
        return layers.isEmpty() ? Attributes.NONE : layers.getLast();
    }

    private Attributes readLayer(Attributes below, Attributes before) {
        int header = in.size();
        var newNames = new String[Math.max(0, header - 1)];
        var values = new Object[header == 0 ? before.layerNames().size() : newNames.length];
        for (int i = 0; i < values.length; i++) {
            if (header != 0) newNames[i] = in.text();
            values[i] = switch (in.tag()) {
                case AttributeEncoder.REMOVED -> null;
                case AttributeEncoder.AS_BEFORE -> before.layerValue(i);
                case AttributeEncoder.TEXT -> in.text();
                case AttributeEncoder.NUMBER -> Long.valueOf(in.difference());
                case AttributeEncoder.ID -> new FlowFileId(in.count(), in.count());
                case AttributeEncoder.LATE -> lateValues.get(in.size());
                default -> throw new IllegalStateException("unknown kind of attribute value");
            };
        }
        return below.with(header == 0 ? before.layerNames() : AttributeNames.of(newNames), values);
    }
}
