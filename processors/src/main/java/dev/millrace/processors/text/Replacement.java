package dev.millrace.processors.text;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.processors.content.Piece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What takes the place of a match: the author's text with its group references, and values that stand as they are. */
final class Replacement {
    /** NiFi reads a text with one of these as having neither references nor escapes. */
    private static final Pattern PLAIN_DOLLAR = Pattern.compile("\\$\\D");

    private sealed interface Part {}

    private record Text(String text) implements Part {}

    private record Group(int number) implements Part {}

    private record Value(Expression<String> expression) implements Part {}

    private final List<Part> parts = new ArrayList<>();
    private final int groupCount;
    private boolean needsGroupVariables;

    Replacement(Expression<String> setting, int groupCount) {
        this.groupCount = groupCount;
        List<Piece> pieces = Piece.of(setting);
        var authored = new ArrayList<>(List.of(""));
        var values = new ArrayList<Expression<String>>();
        for (Piece piece : pieces) {
            if (piece.fixed() == null) values.add(piece.expression());
            authored.add(piece.fixed() == null ? "" : authored.removeLast() + piece.fixed());
        }
        boolean plain =
                authored.stream().anyMatch(text -> PLAIN_DOLLAR.matcher(text).find());
        for (int i = 0; i < authored.size(); i++) {
            if (plain) addText(authored.get(i));
            else addWithReferences(authored.get(i));
            if (i < values.size()) addValue(values.get(i));
        }
    }

    /** @param groups gives the text of a group, or null if it took no part in the match */
    void appendTo(StringBuilder result, FlowFile file, IntFunction<@Nullable String> groups) {
        Map<String, String> variables = needsGroupVariables ? variables(groups) : Map.of();
        for (Part part : parts) {
            String text = switch (part) {
                case Text fixed -> fixed.text();
                case Group group -> groups.apply(group.number());
                case Value value -> value.expression().evaluate(file, variables);
            };
            if (text != null) result.append(text);
        }
    }

    private Map<String, String> variables(IntFunction<@Nullable String> groups) {
        var variables = new HashMap<String, String>();
        for (int i = 0; i <= groupCount; i++) {
            String text = groups.apply(i);
            if (text != null) variables.put("$" + i, text);
        }
        return variables;
    }

    private void addValue(Expression<String> expression) {
        parts.add(new Value(expression));
        needsGroupVariables |=
                expression.text().lastIndexOf('$') > 0 || !expression.text().startsWith("${");
    }

    private void addText(String text) {
        if (!text.isEmpty()) parts.add(new Text(text));
    }

    private void addWithReferences(String authored) {
        var text = new StringBuilder();
        for (int at = 0; at < authored.length(); ) {
            char c = authored.charAt(at++);
            int group = c == '$' ? digit(authored, at) : -1;
            if (group > 0 && groupCount == 0) {
                throw new BadDataException(
                        "The Replacement Value refers to $" + group
                                + ", but the Search Value has no group. Add one in parentheses, or write $0 for all of the match.");
            }
            if (group < 0 || group > groupCount) {
                text.append(c == '\\' && at < authored.length() ? authored.charAt(at++) : c);
                continue;
            }
            // As in Java, further digits belong to the number while there is such a group.
            while (digit(authored, ++at) >= 0 && group * 10 + digit(authored, at) <= groupCount) {
                group = group * 10 + digit(authored, at);
            }
            addText(text.toString());
            text.setLength(0);
            parts.add(new Group(group));
        }
        addText(text.toString());
    }

    private static int digit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9' ? text.charAt(at) - '0' : -1;
    }
}
