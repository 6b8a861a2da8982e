package dev.millrace.records.sql;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.expression.ExpressionLanguage;
import java.util.List;

/**
 * SQL with expressions in it. A value that lands inside a quoted literal or name stays inside it, and one inside a
 * comment is left out. Anywhere else it is SQL, as the flow's author meant it to be.
 */
public final class SqlTemplate {
    private enum Place {
        CODE,
        TEXT,
        /** {@code E'...'}, in which a backslash escapes. */
        ESCAPED_TEXT,
        NAME,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    private final List<Expression<String>> parts;

    /** @param guarded whether to keep values inside their quotes; if not they are pasted in, as NiFi does */
    public SqlTemplate(Expression<String> sql, boolean guarded) {
        this.parts = guarded && sql.constant().isEmpty() ? ExpressionLanguage.parts(sql) : List.of(sql);
    }

    public String evaluate(FlowFile file) {
        if (parts.size() == 1) return parts.getFirst().evaluate(file);
        var sql = new Builder();
        for (Expression<String> part : parts) {
            String text = part.evaluate(file);
            sql.append(part.constant().isPresent() ? text : sql.escape(text));
        }
        return sql.text.toString();
    }

    /** Follows the text as Calcite's lexer will. A doubled quote leaves its literal and enters it again. */
    private static final class Builder {
        final StringBuilder text = new StringBuilder();
        private Place place = Place.CODE;
        private Place lastLeft = Place.CODE;

        /** The last character, unless it was used up as part of a pair. */
        private char previous;

        String escape(String value) {
            return switch (place) {
                case CODE -> value;
                case TEXT -> value.replace("'", "''");
                case ESCAPED_TEXT ->
                    (previous == '\\' ? "\\" : "") + value.replace("\\", "\\\\").replace("'", "''");
                case NAME -> value.replace("\"", "\"\"");
                case LINE_COMMENT, BLOCK_COMMENT -> " ";
            };
        }

        void append(String piece) {
            for (int i = 0; i < piece.length(); i++) {
                char c = piece.charAt(i);
                Place next = after(c);
                boolean usedUp = (place == Place.ESCAPED_TEXT && previous == '\\')
                        || (next != place && (next == Place.BLOCK_COMMENT || place == Place.BLOCK_COMMENT));
                if (next != place) lastLeft = place;
                place = next;
                previous = usedUp ? ' ' : c;
                text.append(c);
            }
        }

        private Place after(char c) {
            return switch (place) {
                case CODE -> opened(c);
                case TEXT -> c == '\'' ? Place.CODE : place;
                case ESCAPED_TEXT -> c == '\'' && previous != '\\' ? Place.CODE : place;
                case NAME -> c == '"' ? Place.CODE : place;
                case LINE_COMMENT -> c == '\n' || c == '\r' ? Place.CODE : place;
                case BLOCK_COMMENT -> c == '/' && previous == '*' ? Place.CODE : place;
            };
        }

        private Place opened(char c) {
            if (c == '\'') return previous == '\'' ? lastLeft : followsLoneE() ? Place.ESCAPED_TEXT : Place.TEXT;
            if (c == '"') return Place.NAME;
            if (c == previous && (c == '-' || c == '/')) return Place.LINE_COMMENT;
            return c == '*' && previous == '/' ? Place.BLOCK_COMMENT : Place.CODE;
        }

        private boolean followsLoneE() {
            int length = text.length();
            return Character.toUpperCase(previous) == 'E'
                    && (length < 2 || !Character.isJavaIdentifierPart(text.charAt(length - 2)));
        }
    }
}
