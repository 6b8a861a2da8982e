package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Position;
import java.util.ArrayList;
import java.util.List;

/** Where the elements of one group lie on the canvas. An entry for an element that is gone is ignored. */
final class Layout {
    /** The entry of the root group itself. */
    static final String ROOT = "/";

    private final Ids ids;
    private final List<Yaml> sections;

    /** @param sections the first that has an entry decides */
    Layout(Ids ids, List<Yaml> sections) {
        this.ids = ids;
        this.sections = sections;
    }

    Ids ids() {
        return ids;
    }

    /** The layout of a group in this one. */
    Layout inside(String id) {
        var inner = new ArrayList<Yaml>();
        for (Yaml section : sections) {
            Yaml entry = section.get(ids.write(id));
            if (entry.isMap()) inner.add(entry.get("inside"));
        }
        return new Layout(Ids.inside(id), inner);
    }

    /** With what an included file says, where this says nothing. */
    Layout or(Yaml section) {
        var all = new ArrayList<>(sections);
        all.add(section);
        return new Layout(ids, all);
    }

    /** The id that a node gives itself, or else the one that follows from its place. */
    static String idOf(Yaml node, Ids kind, String otherwise) {
        String written = node.get("id").text();
        return written == null ? otherwise : kind.read(written);
    }

    Header header(Yaml node, String id, String defaultName) {
        return header(node, id, defaultName, ids.write(id));
    }

    Header header(Yaml node, String id, String defaultName, String entry) {
        Yaml at = find(entry, "at");
        return new Header(
                id,
                node.get("name").text(defaultName),
                node.get("comments").text(""),
                at.isEmpty() ? null : point(at),
                find(entry, "style").texts(),
                node.location());
    }

    Position size(String id) {
        Yaml size = find(ids.write(id), "size");
        return size.isEmpty() ? new Position(0, 0) : point(size);
    }

    List<Position> bends(String id) {
        var bends = new ArrayList<Position>();
        for (Yaml bend : find(ids.write(id), "bends").items()) bends.add(point(bend));
        return bends;
    }

    String labelIndex(String id) {
        return find(ids.write(id), "label at").text(Connection.LABEL_INDEX.defaultText());
    }

    private Yaml find(String key, String field) {
        for (Yaml section : sections) {
            if (!section.has(key)) continue;
            Yaml entry = section.get(key);
            if (entry.isList() && field.equals("at")) return entry;
            if (!entry.isList() && Part.PLACEMENT.check(entry).has(field)) return entry.get(field);
        }
        return Yaml.NOTHING;
    }

    private static Position point(Yaml pair) {
        List<Yaml> numbers = pair.items();
        if (numbers.size() != 2)
            throw pair.unreadable("\"" + pair.key() + "\" takes pairs of numbers, such as [120, 40].");
        return new Position(numbers.get(0).number(), numbers.get(1).number());
    }
}
