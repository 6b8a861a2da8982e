package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Items;
import dev.millrace.flow.yaml.Doc.Text;
import java.util.ArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a {@link Doc}, or a piece of one at any indentation, which the library's emitter cannot. */
final class Printer {
    private static final String STEP = "  ";
    private static final int WIDTH = 100;
    /** YAML's limit on a key that is not announced by "?". */
    private static final int LONGEST_KEY = 1000;

    private Printer() {}

    static String document(Fields root) {
        var out = new StringBuilder();
        root.entries().forEach((key, value) -> {
            String entry = entry(key, value, "");
            if (!(value instanceof Text) && entry.contains("\n")) out.append('\n');
            out.append(entry).append('\n');
        });
        return out.toString();
    }

    /** The first line has no margin, and the last no line break. */
    static String entry(String key, Doc value, String margin) {
        String printed = Scalars.oneLine(key, false);
        return (printed.length() > LONGEST_KEY ? "? " + printed + "\n" + margin : printed) + afterKey(value, margin);
    }

    /** @param margin that of the key */
    static String afterKey(Doc value, String margin) {
        if (value instanceof Text text && text.text() == null) return ":";
        if (value instanceof Fields fields && fields.isEmpty()) return ":";
        String inner = margin + STEP;
        String beside = beside(value, inner);
        return beside != null ? ": " + beside : ":\n" + inner + lines(value, inner);
    }

    static String inBrackets(Doc value) {
        return switch (value) {
            case Text text -> text.text() == null ? "" : Scalars.oneLine(text.text(), true);
            case Doc.Coordinate number -> number.text();
            case Items list ->
                list.items().stream().map(Printer::inBrackets).collect(Collectors.joining(", ", "[", "]"));
            case Fields fields ->
                fields.entries().entrySet().stream()
                        .map(entry -> inBrackets(entry.getKey(), entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
        };
    }

    static String inBrackets(String key, Doc value) {
        return Scalars.oneLine(key, true) + ": " + inBrackets(value);
    }

    /** The value as it is written on the line of its key or dash; null if it needs lines of its own. */
    private static @Nullable String beside(Doc value, String margin) {
        if (value instanceof Text scalar) {
            String text = requireNonNull(scalar.text());
            return Scalars.fitsBlock(text) ? Scalars.block(text, margin) : Scalars.oneLine(text, false);
        }
        if (value instanceof Fields fields && fields.style() != Doc.Style.COMPACT) return null;
        String compact = inBrackets(value);
        return compact.length() <= WIDTH || value instanceof Doc.Coordinate ? compact : null;
    }

    private static String lines(Doc value, String margin) {
        var lines = new ArrayList<String>();
        if (value instanceof Fields fields) {
            fields.entries().forEach((key, inner) -> lines.add(entry(key, inner, margin)));
            return String.join((fields.style() == Doc.Style.SPACED ? "\n\n" : "\n") + margin, lines);
        }
        for (Doc item : ((Items) value).items()) {
            String beside = beside(item, margin + STEP);
            lines.add("- " + (beside != null ? beside : lines(item, margin + STEP)));
        }
        return String.join("\n" + margin, lines);
    }
}
