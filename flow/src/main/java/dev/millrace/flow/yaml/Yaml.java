package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.text.Hints;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value of a YAML file, which knows where and how it was written. Every scalar is text, exactly as written. A missing
 * value is empty, whatever it is asked for; one of another shape than is asked for makes the file unreadable.
 */
public final class Yaml {
    enum Form {
        EMPTY,
        PLAIN,
        QUOTED,
        LITERAL,
        LIST,
        MAP
    }

    /**
     * Offsets in the file's text.
     *
     * @param keyStart negative for an item of a list, and for an entry that {@code <<} brought in
     * @param inBrackets whether it is a list or a map in flow style
     * @param isAlias whether what it holds is written elsewhere
     */
    record Span(int keyStart, int keyEnd, int start, int end, boolean inBrackets, boolean isAlias) {}

    /** The key that holds a value, or that holds its list. */
    record Key(String text, Location location, int start, int end) {
        Key ofItem(Location item) {
            return new Key(text, item, -1, -1);
        }

        Span span(int valueStart, int valueEnd, boolean inBrackets, boolean isAlias) {
            return new Span(start, end, valueStart, valueEnd, inBrackets, isAlias);
        }
    }

    static final Yaml NOTHING = new Yaml(
            new Key("", Location.NOWHERE, -1, -1),
            new Span(-1, -1, -1, -1, false, false),
            Form.EMPTY,
            "",
            List.of(),
            Map.of());

    private static final Set<String> NULLS = Set.of("null", "Null", "NULL", "~");

    private final String key;
    private final Location location;
    private final Span span;
    private final Form form;
    private final String text;
    private final List<Yaml> items;
    private final Map<String, Yaml> fields;

    Yaml(Key key, Span span, Form form, String text, List<Yaml> items, Map<String, Yaml> fields) {
        this.key = key.text();
        this.location = key.location();
        this.span = span;
        this.form = form;
        this.text = text;
        this.items = items;
        this.fields = fields;
    }

    /** @throws UnreadableFlowException if it is not YAML, is past a limit, or is likely to mean something else */
    public static Yaml parse(String file, byte[] content) {
        var budget = new Budget();
        return YamlParser.parse(YamlText.decode(file, content, budget), budget);
    }

    /** The key that holds it, or that holds its list. */
    public String key() {
        return key;
    }

    public Location location() {
        return location;
    }

    public boolean isMap() {
        return form == Form.MAP;
    }

    public boolean isList() {
        return form == Form.LIST;
    }

    public boolean isEmpty() {
        return form == Form.EMPTY;
    }

    /** Whether it is text without quotes, which YAML would take as a number, a flag or null if it looked like one. */
    public boolean isPlain() {
        return form == Form.PLAIN;
    }

    public boolean has(String name) {
        return fields().containsKey(name);
    }

    public Yaml get(String name) {
        Yaml field = fields().get(name);
        return field != null ? field : nothing(name);
    }

    public Map<String, Yaml> fields() {
        if (isMap() || isEmpty() || isNullWord()) return fields;
        throw misshapen(
                "keys and values", "Write each as \"key: value\", with a space, on an indented line of its own.");
    }

    /** A value that is no list counts as a list of one. */
    public List<Yaml> items() {
        return isList() || isEmpty() || isNullWord() ? items : List.of(this);
    }

    /** Null if it is empty. */
    public @Nullable String text() {
        if (isMap() || isList()) {
            throw misshapen(
                    "text", "If it is meant as text, put it in quotes, or on indented lines after \"" + key + ": |\".");
        }
        if (isNullWord()) {
            throw unreadable("\"" + key + "\" is " + text + ", which could mean that text or no value. Write \"" + text
                    + "\" in quotes for the one, and nothing for the other.");
        }
        return isEmpty() ? null : text;
    }

    public String text(String otherwise) {
        return Objects.requireNonNullElse(text(), otherwise);
    }

    public String requiredText() {
        String found = text();
        if (found == null) throw unreadable("\"" + key + "\" needs a value here.");
        return found;
    }

    /** False if it is empty. */
    public boolean flag() {
        return switch (text("false").toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw unreadable("\"" + key + "\" must be true or false.");
        };
    }

    public double number() {
        try {
            double number = new BigDecimal(requiredText()).doubleValue();
            if (Double.isFinite(number)) return number;
            throw unreadable("a number in \"" + key + "\" is too large.");
        } catch (NumberFormatException e) {
            throw unreadable("\"" + key + "\" takes numbers, such as 120 or 0.5.");
        }
    }

    /** The texts of a list, or a single one. */
    public List<String> names() {
        var names = new ArrayList<String>();
        for (Yaml item : items()) names.add(item.requiredText());
        return names;
    }

    public Map<String, String> texts() {
        var texts = new LinkedHashMap<String, String>();
        for (Yaml field : fields().values()) texts.put(field.key, field.text(""));
        return texts;
    }

    /** Refuses any other key. */
    public Yaml allow(Collection<String> keys) {
        for (Yaml field : fields().values()) {
            if (!keys.contains(field.key)) throw field.unknown(keys);
        }
        return this;
    }

    public UnreadableFlowException unreadable(String reason) {
        return new UnreadableFlowException(location, reason);
    }

    UnreadableFlowException unknown(Collection<String> keys) {
        return unreadable("\"" + key + "\" is not a key that can be used here. "
                + Hints.nearest(key, keys)
                        .orElseGet(() -> "Check its indentation, or use one of " + Hints.quoted(keys) + "."));
    }

    Span span() {
        return span;
    }

    Form form() {
        return form;
    }

    /** An empty value in this place. */
    Yaml nothing(String name) {
        return new Yaml(new Key(name, location, -1, -1), span, Form.EMPTY, "", List.of(), Map.of());
    }

    /** The same value in another place. */
    Yaml at(Key other, Span otherSpan) {
        return new Yaml(other, otherSpan, form, text, items, fields);
    }

    public boolean isNullWord() {
        return form == Form.PLAIN && NULLS.contains(text);
    }

    private UnreadableFlowException misshapen(String expected, String advice) {
        String found = isMap() ? "keys and values" : isList() ? "a list" : "text";
        return unreadable("expected " + expected + " in \"" + key + "\", but found " + found + ". " + advice);
    }
}
