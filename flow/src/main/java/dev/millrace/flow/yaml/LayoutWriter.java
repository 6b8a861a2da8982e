package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Style;
import java.util.List;
import java.util.TreeMap;

/** Writes the {@code layout} section. Its keys are ids, so that a rename leaves it alone. */
final class LayoutWriter {
    private LayoutWriter() {}

    static Fields of(Group root) {
        var layout = new Fields(Style.BLOCK);
        put(layout, Layout.ROOT, placement(root));
        return layout.putAll(of(root.elements(), Ids.ROOT));
    }

    private static Fields of(List<? extends Element> elements, Ids ids) {
        var sorted = new TreeMap<String, Element>();
        for (Element element : elements) sorted.put(ids.write(element.id()), element);
        var layout = new Fields(Style.BLOCK);
        sorted.forEach((key, element) -> {
            Fields inside = of(Keys.inside(element), Ids.inside(element.id()));
            put(
                    layout,
                    key,
                    inside.isEmpty()
                            ? placement(element)
                            : new Fields(Style.BLOCK).putAll(placement(element)).put("inside", inside));
        });
        return layout;
    }

    private static void put(Fields layout, String key, Fields placement) {
        Doc at = placement.entries().get("at");
        if (at != null && placement.entries().size() == 1) layout.put(key, at);
        else layout.putIfAny(key, placement);
    }

    private static Fields placement(Element element) {
        var doc = new Fields(Style.COMPACT);
        Position at = element.header().position();
        if (at != null) doc.put("at", point(at));
        if (element instanceof Label label && (label.width() != 0 || label.height() != 0))
            doc.put("size", point(new Position(label.width(), label.height())));
        if (element instanceof Connection connection && !connection.bends().isEmpty()) {
            doc.put(
                    "bends",
                    new Doc.Items(
                            connection.bends().stream().map(LayoutWriter::point).toList()));
            doc.putUnless(
                    "label at",
                    connection.options().text(Connection.LABEL_INDEX),
                    Connection.LABEL_INDEX.defaultText());
        }
        return doc.putIfAny("style", Doc.sorted(element.header().style(), Style.COMPACT));
    }

    private static Doc point(Position point) {
        return new Doc.Items(List.of(new Doc.Coordinate(point.x()), new Doc.Coordinate(point.y())));
    }
}
