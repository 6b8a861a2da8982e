package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Items;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Carries the difference between two documents over to a file that says the same as the first, in its author's words.
 * Where a piece of the file is shaped too differently to be patched, the next larger piece is written anew.
 */
final class Patcher {
    private static final Pattern COMMENT = Pattern.compile("(?m)(^|\\s)# ");

    private final YamlText source;
    private final Edits edits;
    private final List<String> notes;

    /** @param source ends with a line break */
    Patcher(YamlText source, List<String> notes) {
        this.source = source;
        this.edits = new Edits(source);
        this.notes = notes;
    }

    /** Null if no part of the file can stay. */
    @Nullable
    String patch(Yaml file, Fields before, Fields after) {
        return patchInside(file, before, after, false) ? edits.apply() : null;
    }

    /** @return false if the value cannot be changed on its own */
    private boolean patch(Yaml written, @Nullable Doc before, Doc after, boolean inBrackets) {
        if (after.equals(before)) return true;
        int editCount = edits.count();
        int noteCount = notes.size();
        if (before != null && patchInside(written, before, after, inBrackets)) return true;
        edits.keep(editCount);
        notes.subList(noteCount, notes.size()).clear();
        return rewrite(written, after, inBrackets);
    }

    private boolean patchInside(Yaml written, Doc before, Doc after, boolean inBrackets) {
        if (written.span().isAlias()) return false;
        boolean inner = inBrackets || written.span().inBrackets();
        if (written.isMap() && before instanceof Fields was && after instanceof Fields is)
            return !written.fields().isEmpty() && patchFields(written, was, is, inner);
        if (!written.isList() || !(before instanceof Items was) || !(after instanceof Items is)) return false;
        int count = written.items().size();
        if (was.items().size() != count || is.items().size() != count) return false;
        for (int i = 0; i < count; i++) {
            Yaml item = written.items().get(i);
            // The file may have them in another order.
            if (!says(item, was.items().get(i))
                    || !patch(item, was.items().get(i), is.items().get(i), inner)) return false;
        }
        return true;
    }

    private static boolean says(Yaml written, Doc doc) {
        return switch (doc) {
            case Doc.Text text -> !written.isMap() && !written.isList() && Objects.equals(written.text(), text.text());
            case Fields fields ->
                written.isMap()
                        && fields.entries().entrySet().stream()
                                .allMatch(entry -> !(entry.getValue() instanceof Doc.Text)
                                        || says(written.get(entry.getKey()), entry.getValue()));
            default -> true;
        };
    }

    private boolean patchFields(Yaml written, Fields before, Fields after, boolean inBrackets) {
        var changes = new Changes(written, before, after);
        if (!changes.fit() || (!inBrackets && changes.own().stream().anyMatch(this::hasAnnouncedKey))) return false;
        for (var entry : changes.kept().entrySet()) {
            Yaml field = entry.getValue();
            String key = entry.getKey();
            if (!key.equals(field.key()))
                edits.replace(field.span().keyStart(), field.span().keyEnd(), Scalars.oneLine(key, inBrackets));
            Doc was = before.entries().get(field.key());
            if (!patch(field, was, requireNonNull(after.entries().get(key)), inBrackets)) return false;
        }
        if (changes.removed().isEmpty() && changes.added().isEmpty()) return true;
        if (inBrackets) return addAndRemoveInBrackets(changes, after);
        // The first key of a list's item shares its line with the dash.
        if (!edits.margin(written.span().start()).isBlank() && written.span().keyStart() < 0) return false;
        removeLines(written, changes);
        addLines(written, changes, after);
        return true;
    }

    /** A key after "?" has its value on another line. */
    private boolean hasAnnouncedKey(Yaml field) {
        return edits.margin(field.span().keyStart()).contains("?");
    }

    private boolean addAndRemoveInBrackets(Changes changes, Fields after) {
        List<Yaml> all = changes.own();
        if (all.size() == changes.removed().size()) return false;
        boolean leading = true;
        for (int i = 0; i < all.size(); i++) {
            Yaml field = all.get(i);
            if (!changes.removed().contains(field)) leading = false;
            else if (leading)
                edits.replace(field.span().keyStart(), all.get(i + 1).span().keyStart(), "");
            else edits.replace(all.get(i - 1).span().end(), field.span().end(), "");
        }
        for (Changes.Addition addition : changes.added()) {
            String entry = Printer.inBrackets(
                    addition.key(), requireNonNull(after.entries().get(addition.key())));
            Yaml previous = addition.previous();
            int at = previous == null
                    ? all.getFirst().span().keyStart()
                    : previous.span().end();
            edits.replace(at, at, previous == null ? entry + ", " : (previous.isEmpty() ? " , " : ", ") + entry);
        }
        return true;
    }

    private void removeLines(Yaml map, Changes changes) {
        int limit = top(map, changes);
        boolean leading = true;
        for (Yaml field : changes.own()) {
            int end = source.nextLine(field.span().end());
            if (changes.removed().contains(field)) {
                int start = edits.withComments(field.span().keyStart(), limit);
                if (!leading) edits.replace(edits.withEmptyLinesAbove(start, limit), end, "");
                else
                    edits.replace(
                            start, field.equals(changes.own().getLast()) ? end : edits.withEmptyLinesBelow(end), "");
            } else {
                leading = false;
            }
            limit = end;
        }
    }

    private void addLines(Yaml map, Changes changes, Fields after) {
        Yaml first = changes.own().getFirst();
        String margin = edits.margin(first.span().keyStart());
        for (Changes.Addition addition : changes.added()) {
            String entry = margin
                    + Printer.entry(
                            addition.key(), requireNonNull(after.entries().get(addition.key())), margin) + "\n";
            String gap = entry.lines().count() > 1 && isSpaced(changes.own(), after) ? "\n" : "";
            Yaml previous = addition.previous();
            int at = previous == null
                    ? edits.withComments(first.span().keyStart(), top(map, changes))
                    : source.nextLine(previous.span().end());
            edits.replace(at, at, previous == null ? entry + gap : gap + entry);
        }
    }

    /** Where the lines that belong to a map's entries begin. The comments that open a file belong to none. */
    private int top(Yaml map, Changes changes) {
        int keyStart = map.span().keyStart();
        return keyStart < 0 ? source.lineStart(changes.own().getFirst().span().keyStart()) : source.nextLine(keyStart);
    }

    private boolean isSpaced(List<Yaml> fields, Fields after) {
        if (fields.size() == 1) return after.style() == Doc.Style.SPACED;
        int below = source.nextLine(fields.get(fields.size() - 2).span().end());
        return edits.withEmptyLinesBelow(below) > below;
    }

    private boolean rewrite(Yaml written, Doc value, boolean inBrackets) {
        Yaml.Span span = written.span();
        boolean isItem = span.keyStart() < 0;
        if (isItem && !inBrackets && value instanceof Fields) return false;
        String place = written.location() + ": \"" + written.key() + "\" ";
        if (written.isMap() && written.has("include"))
            notes.add(place + "no longer matches the file that it included, so it is now a copy of its own.");
        else if ((written.isMap() || written.isList())
                && COMMENT.matcher(source.text().substring(span.start(), span.end()))
                        .find()) notes.add(place + "had to be written anew, without the comments inside it.");

        if (isItem || inBrackets) {
            edits.replace(span.start(), span.end(), (written.isEmpty() ? " " : "") + Printer.inBrackets(value));
            return true;
        }
        String text =
                Printer.afterKey(value, " ".repeat(edits.margin(span.keyStart()).length()));
        int end = source.lineEnd(span.end());
        // A comment on the key's line stays there.
        String comment = end == source.lineEnd(span.keyEnd()) ? source.text().substring(span.end(), end) : "";
        int firstBreak = text.contains("\n") ? text.indexOf('\n') : text.length();
        edits.replace(span.keyEnd(), end, text.substring(0, firstBreak) + comment + text.substring(firstBreak));
        return true;
    }
}
