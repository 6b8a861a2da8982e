package dev.millrace.flow.diff;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An element of one of the two flows, in its place, and what it corresponds to in the other. */
final class Item {
    private final Element element;
    private final @Nullable Item parent;
    private final String type;
    private final List<Item> children = new ArrayList<>();
    private final Map<String, Item> services = new HashMap<>();
    private final List<Link> links = new ArrayList<>();
    private final List<Link> ownLinks = new ArrayList<>();
    private Map<String, Value> settings = Map.of();
    private @Nullable Item partner;
    private String tag;

    /** One relationship's way along a connection. An end that the flow lacks is null. */
    record Link(@Nullable Item from, String route, @Nullable Item to, Map<String, Value> settings) {
        String key() {
            return tagOf(from) + " [" + route + "] " + tagOf(to);
        }

        private static String tagOf(@Nullable Item end) {
            return end == null ? "?" : end.tag;
        }
    }

    Item(Element element, @Nullable Item parent, String type) {
        this.element = element;
        this.parent = parent;
        this.type = type;
        this.tag = type + " " + element.name();
        if (parent == null) return;
        parent.children.add(this);
        if (element instanceof ServiceSpec) {
            parent.services.put(element.id(), this);
            parent.services.putIfAbsent(element.name(), this);
        }
    }

    Element element() {
        return element;
    }

    @Nullable
    Item parent() {
        return parent;
    }

    String id() {
        return element.id();
    }

    String name() {
        return element.name();
    }

    String type() {
        return type;
    }

    List<Item> children() {
        return children;
    }

    /** Those that start or end at it, or for a group, at its ports from outside. */
    List<Link> links() {
        return links;
    }

    /** A group's connections. */
    List<Link> ownLinks() {
        return ownLinks;
    }

    Map<String, Value> settings() {
        return settings;
    }

    void set(Map<String, Value> values) {
        settings = values;
    }

    /** The nearest service with this id or name. */
    @Nullable
    Item service(String reference) {
        Item own = services.get(reference);
        return own != null || parent == null ? own : parent.service(reference);
    }

    @Nullable
    Item partner() {
        return partner;
    }

    /** What references to it are compared by: its name until it has a partner, and then a mark that the two share. */
    String tag() {
        return tag;
    }

    void pairWith(Item other, int mark) {
        partner = other;
        other.partner = this;
        tag = "#" + mark;
        other.tag = tag;
    }

    String label() {
        return element.name().isEmpty() ? type : element.name();
    }

    String path() {
        return parent == null ? label() : parent.path() + " / " + label();
    }

    @Override
    public String toString() {
        return path() + " (" + type + ")";
    }
}
