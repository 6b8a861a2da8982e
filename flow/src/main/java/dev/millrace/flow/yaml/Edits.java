package dev.millrace.flow.yaml;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Changes to a text, by offsets in the original. */
final class Edits {
    private record Edit(int start, int end, String text) {}

    private final YamlText source;
    private final List<Edit> edits = new ArrayList<>();

    Edits(YamlText source) {
        this.source = source;
    }

    void replace(int start, int end, String text) {
        edits.add(new Edit(start, end, text));
    }

    int count() {
        return edits.size();
    }

    /** Takes back all but the first so many. */
    void keep(int count) {
        edits.subList(count, edits.size()).clear();
    }

    String apply() {
        String text = source.text();
        String lineBreak = YamlText.lineBreakOf(text);
        // A stable sort, so that what is inserted at one place stays in the order in which it came.
        edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        var out = new StringBuilder();
        int done = 0;
        for (Edit edit : edits) {
            if (edit.start() > done) out.append(text, done, edit.start());
            out.append(edit.text().replace("\n", lineBreak));
            done = Math.max(done, edit.end());
        }
        return out.append(text, done, text.length()).toString();
    }

    /** What comes before an offset on its line. */
    String margin(int offset) {
        return source.text().substring(source.lineStart(offset), offset);
    }

    /** The start of a key's line, or of the comment lines directly above it, going no higher than a limit. */
    int withComments(int keyStart, int limit) {
        String comment = margin(keyStart) + "#";
        return upwards(source.lineStart(keyStart), limit, line -> line.startsWith(comment));
    }

    int withEmptyLinesAbove(int lineStart, int limit) {
        return upwards(lineStart, limit, String::isBlank);
    }

    int withEmptyLinesBelow(int lineStart) {
        int at = lineStart;
        while (at < source.text().length() && source.line(at).isBlank()) at = source.nextLine(at);
        return at;
    }

    private int upwards(int lineStart, int limit, Predicate<String> taken) {
        int at = lineStart;
        while (at > limit) {
            int above = source.lineStart(at - (source.text().startsWith("\r\n", at - 2) ? 2 : 1));
            if (!taken.test(source.line(above))) break;
            at = above;
        }
        return at;
    }
}
