package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The changes of one update, as a tree, so that each record, array and map on the way is rebuilt only once. */
final class Changes {
    private static final class Node {
        final Map<Object, Node> below = new LinkedHashMap<>();
        boolean replaced;

        @Nullable
        Object replacement;
    }

    private final Place root;
    private final RecordEditor editor;
    private final Node top = new Node();

    Changes(Place root, RecordEditor editor) {
        this.root = root;
        this.editor = editor;
    }

    /** A value that is not from the record, such as a count, has no place to change. */
    void put(Place place, @Nullable Object value) {
        Node node = nodeOf(place);
        if (node == null) return;
        node.replaced = true;
        node.replacement = value;
    }

    @Nullable
    Object apply() {
        return rebuild(root.value(), top);
    }

    private @Nullable Node nodeOf(Place place) {
        Place holder = place.holder();
        if (holder == null) return Recent.isSame(place, root) ? top : null;
        Node above = nodeOf(holder);
        return above == null ? null : above.below.computeIfAbsent(place.key(), key -> new Node());
    }

    private @Nullable Object rebuild(@Nullable Object old, Node node) {
        if (node.replaced) return node.replacement;
        return switch (old) {
            case DataRecord record -> rebuildRecord(record, node);
            case List<?> list -> {
                var copy = new ArrayList<@Nullable Object>(list);
                node.below.forEach((key, child) -> {
                    if (key instanceof Integer index) copy.set(index, rebuild(list.get(index), child));
                });
                yield copy;
            }
            case Map<?, ?> map -> rebuildMap(map, node);
            case null, default -> old;
        };
    }

    private DataRecord rebuildRecord(DataRecord record, Node node) {
        DataRecord result = record;
        for (Map.Entry<Object, Node> entry : node.below.entrySet()) {
            String name = (String) entry.getKey();
            int index = record.schema().indexOf(name);
            Object old = index < 0 ? RecordEditor.EMPTY : record.get(index);
            result = editor.set(result, name, rebuild(old, entry.getValue()));
        }
        return result;
    }

    private Map<?, ?> rebuildMap(Map<?, ?> map, Node node) {
        var copy = new LinkedHashMap<Object, @Nullable Object>(map);
        node.below.forEach((key, child) -> {
            if (child.replaced || map.containsKey(key)) copy.put(key, rebuild(map.get(key), child));
        });
        return copy;
    }
}
