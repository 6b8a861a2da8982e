package dev.millrace.flow.read;

import dev.millrace.flow.model.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value of a parsed document, which knows where it was written. A missing or null one is empty, whatever it is asked
 * for; one of another shape than is asked for makes the flow unreadable.
 */
final class Tree {
    private final String key;
    private final Location location;
    private final @Nullable String text;
    private final @Nullable List<Tree> items;
    private final @Nullable Map<String, Tree> fields;

    private Tree(
            String key,
            Location location,
            @Nullable String text,
            @Nullable List<Tree> items,
            @Nullable Map<String, Tree> fields) {
        this.key = key;
        this.location = location;
        this.text = text;
        this.items = items;
        this.fields = fields;
    }

    /** @param key the field that holds it, or that holds its list */
    static Tree scalar(String key, Location location, @Nullable String text) {
        return new Tree(key, location, text, null, null);
    }

    static Tree list(String key, Location location, List<Tree> items) {
        return new Tree(key, location, null, items, null);
    }

    static Tree object(String key, Location location, Map<String, Tree> fields) {
        return new Tree(key, location, null, null, fields);
    }

    Location location() {
        return location;
    }

    boolean isObject() {
        return fields != null;
    }

    boolean isAbsent() {
        return text == null && items == null && fields == null;
    }

    Tree get(String name) {
        Tree field = fields().get(name);
        return field != null ? field : scalar(name, location, null);
    }

    Map<String, Tree> fields() {
        if (fields != null) return fields;
        if (isAbsent()) return Map.of();
        throw misshapen("an object");
    }

    List<Tree> items() {
        if (items != null) return items;
        if (isAbsent()) return List.of();
        throw misshapen("a list");
    }

    /** Numbers and truth values are text too, as they were written. */
    @Nullable
    String text() {
        if (text != null || isAbsent()) return text;
        throw misshapen("text");
    }

    String text(String otherwise) {
        return Objects.requireNonNullElse(text(), otherwise);
    }

    String requiredText() {
        String found = text("");
        if (found.isEmpty()) throw unreadable("\"" + key + "\" is missing here. Add it, or export the flow again.");
        return found;
    }

    boolean flag(boolean otherwise) {
        return switch (text(String.valueOf(otherwise)).toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw misshapen("true or false");
        };
    }

    double number() {
        try {
            double number = Double.parseDouble(text("0"));
            if (Double.isFinite(number)) return number;
            throw misshapen("a number");
        } catch (NumberFormatException e) {
            throw misshapen("a number");
        }
    }

    /** The items of a list of names, without empty ones. */
    List<String> names() {
        var names = new ArrayList<String>();
        for (Tree item : items()) {
            String name = item.text("");
            if (!name.isEmpty()) names.add(name);
        }
        return names;
    }

    /** The fields of an object of texts, without null ones. */
    Map<String, String> texts() {
        var texts = new LinkedHashMap<String, String>();
        for (var field : fields().entrySet()) {
            String value = field.getValue().text();
            if (value != null) texts.put(field.getKey(), value);
        }
        return texts;
    }

    UnreadableFlowException unreadable(String reason) {
        return new UnreadableFlowException(location, reason);
    }

    private UnreadableFlowException misshapen(String expected) {
        String found = fields != null ? "an object" : items != null ? "a list" : "another value";
        return unreadable("expected " + expected + " in \"" + key + "\", but found " + found
                + ". Correct it, or export the flow again.");
    }
}
