package dev.millrace.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Divides text into fixed pieces and the expressions between them. Before a brace that is closed later, each pair of
 * dollar or hash signs stands for one, and an odd one out starts an expression or a parameter reference.
 */
final class TemplateParser {
    private final Cursor cursor;
    private final boolean quoted;
    private final @Nullable Function<String, @Nullable String> parameters;
    private final List<Syntax> parts = new ArrayList<>();
    private final int lastClosingBrace;
    private boolean usesDollars;

    private TemplateParser(Cursor cursor, boolean quoted, @Nullable Function<String, @Nullable String> parameters) {
        this.cursor = cursor;
        this.quoted = quoted;
        this.parameters = parameters;
        this.lastClosingBrace = cursor.text().lastIndexOf('}');
    }

    /** A property's value. A parameter that stands outside any expression may itself hold expressions. */
    static List<Syntax> property(String text, Function<String, @Nullable String> parameters) {
        return new TemplateParser(new Cursor(text), false, parameters).parse();
    }

    /** Text from a parameter or from data, in which a hash sign outside an expression is only a character. */
    static List<Syntax> value(Cursor cursor) {
        return new TemplateParser(cursor, false, null).parse();
    }

    /** The inside of a quoted string, with its doubled backslashes still in it. */
    static List<Syntax> quoted(Cursor cursor) {
        return new TemplateParser(cursor, true, null).parse();
    }

    private List<Syntax> parse() {
        String text = cursor.text();
        int pieceStart = 0;
        usesDollars = text.lastIndexOf("${", lastClosingBrace) >= 0;
        for (int brace = text.indexOf('{'); brace >= 0 && brace < lastClosingBrace; ) {
            int marks = marksBefore(brace, pieceStart);
            if (marks > 0) {
                addPiece(pieceStart, brace - marks);
                if (marks > 1) addText(text.substring(brace - marks / 2, brace), brace - marks, brace - marks % 2);
                cursor.moveTo(brace - marks % 2);
                if (marks % 2 == 1) addReference();
                pieceStart = cursor.position();
            }
            brace = text.indexOf('{', Math.max(brace + 1, pieceStart));
        }
        addPiece(pieceStart, text.length());
        return parts;
    }

    /** The number of dollar signs, or of hash signs, that give the brace a meaning. */
    private int marksBefore(int brace, int from) {
        String text = cursor.text();
        char mark = brace > from ? text.charAt(brace - 1) : 0;
        boolean parameter = mark == '#' && parameters != null && ParameterReference.at(text, brace) != null;
        if (mark != '$' && !parameter) return 0;
        int first = brace;
        while (first > from && text.charAt(first - 1) == mark) first--;
        return brace - first;
    }

    private void addReference() {
        if (cursor.peek() == '$') {
            parts.add(new ExpressionParser(cursor).expression());
            return;
        }
        int start = cursor.position();
        var reference = requireNonNull(ParameterReference.at(cursor.text(), start + 1));
        cursor.moveTo(reference.end());
        String value = requireNonNull(parameters).apply(reference.name());
        if (value == null) return;
        // Messages point at the reference and do not show the value, which may be secret.
        parts.addAll(value(cursor.derive(value, index -> index < value.length() ? start : reference.end())));
    }

    private void addPiece(int start, int end) {
        if (start == end) return;
        String piece = cursor.text().substring(start, end);
        if (quoted) piece = piece.replace("\\\\", "\\");
        else if (usesDollars) piece = halveLeadingDollars(piece);
        addText(piece, start, end);
    }

    /** NiFi also halves other pairs of dollar signs in a text that has expressions, up to a piece's first brace. */
    private static String halveLeadingDollars(String piece) {
        int brace = piece.indexOf('{');
        int end = brace < 0 ? piece.length() : brace;
        return piece.substring(0, end).replace("$$", "$") + piece.substring(end);
    }

    private void addText(String value, int start, int end) {
        parts.add(new Syntax.Literal(Kind.TEXT, value, cursor.span(start, end)));
    }
}
