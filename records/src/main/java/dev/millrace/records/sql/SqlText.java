package dev.millrace.records.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.records.sql.Lexicon.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQL that is being put together, followed as the database's lexer will follow it. */
final class SqlText {
    private static final Pattern DOLLAR_TAG = Pattern.compile("(?<![\\p{L}\\w$])\\$(?:[\\p{L}_][\\p{L}\\w]*)?\\$\\z");
    private static final int LONGEST_TAG = 66;

    private enum Place {
        CODE,
        QUOTES,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    private final Lexicon lexicon;
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> semicolons = new ArrayList<>();
    private Place place = Place.CODE;

    /** The last character, unless it was used up as part of a pair. */
    private char previous;

    private char closingQuote;
    private boolean backslashEscapes;
    private int commentDepth;

    /** What will end the dollar quotes, if in any. Their inside is followed as SQL, which it mostly is. */
    private @Nullable String dollarTag;

    private int dollarStart;

    SqlText(Lexicon lexicon) {
        this.lexicon = lexicon;
    }

    void appendSql(String sql) {
        for (int i = 0; i < sql.length(); i++) append(sql.charAt(i));
    }

    /** As {@link #appendSql}, where {@code \;} is a semicolon that ends no statement. */
    void appendScript(String script) {
        int from = 0;
        for (int at = script.indexOf("\\;"); at >= 0; at = script.indexOf("\\;", from)) {
            appendSql(script.substring(from, at));
            text.append(';');
            previous = ' ';
            from = at + 2;
        }
        appendSql(script.substring(from));
    }

    /** Adds a value so that it ends none of the quotes that it is in. In a comment it is left out. */
    void appendValue(String value) {
        String tag = dollarTag;
        int start = text.length();
        appendSql(
                switch (place) {
                    case CODE -> value;
                    case QUOTES -> escaped(value);
                    case LINE_COMMENT, BLOCK_COMMENT -> " ";
                });
        if (tag != null && text.indexOf(tag, Math.max(dollarStart, start - tag.length() + 1)) >= 0) {
            throw new BadDataException("A value holds " + tag + ", which would end the quotes that it stands in."
                    + " Use another tag in the SQL, or pass the value as a parameter.");
        }
    }

    List<String> statements() {
        var statements = new ArrayList<String>();
        int from = 0;
        for (int end : semicolons) {
            statements.add(text.substring(from, end).strip());
            from = end + 1;
        }
        statements.add(text.substring(from).strip());
        statements.removeIf(String::isEmpty);
        return statements;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private String escaped(String value) {
        String quote = String.valueOf(closingQuote);
        String doubled = value.replace(quote, quote + quote);
        return backslashEscapes ? (previous == '\\' ? "\\" : "") + doubled.replace("\\", "\\\\") : doubled;
    }

    private void append(char c) {
        boolean usedUp = switch (place) {
            case CODE -> inCode(c);
            case QUOTES -> inQuotes(c);
            case LINE_COMMENT -> inLineComment(c);
            case BLOCK_COMMENT -> inBlockComment(c);
        };
        previous = usedUp ? ' ' : c;
        text.append(c);
        if (c == '$' && lexicon.has(Form.DOLLAR_QUOTES)) afterDollar();
    }

    private boolean inCode(char c) {
        if (c == previous && c == closingQuote) {
            // A doubled quote leaves its literal and enters it again.
            place = Place.QUOTES;
            return true;
        }
        if (c == '\'') {
            return openQuotes(c, lexicon.has(Form.BACKSLASHES) || (lexicon.has(Form.E_STRINGS) && followsLoneE()));
        }
        if (c == '"') return openQuotes(c, lexicon.has(Form.DOUBLE_QUOTED_TEXT));
        if (c == '`' && lexicon.has(Form.BACKTICKS)) return openQuotes(c, false);
        if (c == '[' && lexicon.has(Form.BRACKETS)) return openQuotes(']', false);
        if (c == '*' && previous == '/') {
            place = Place.BLOCK_COMMENT;
            commentDepth = 1;
            return true;
        }
        boolean pair = c == previous && (c == '-' || (c == '/' && lexicon.has(Form.SLASH_COMMENTS)));
        if (pair || (c == '#' && lexicon.has(Form.HASH_COMMENTS))) place = Place.LINE_COMMENT;
        if (c == ';' && dollarTag == null) semicolons.add(text.length());
        return false;
    }

    private boolean openQuotes(char closing, boolean backslashes) {
        place = Place.QUOTES;
        closingQuote = closing;
        backslashEscapes = backslashes;
        return true;
    }

    private boolean inQuotes(char c) {
        if (backslashEscapes && previous == '\\') return true;
        if (c == closingQuote) place = Place.CODE;
        return false;
    }

    private boolean inLineComment(char c) {
        if (c == '\n' || c == '\r') place = Place.CODE;
        return false;
    }

    private boolean inBlockComment(char c) {
        if (c == '*' && previous == '/' && lexicon.has(Form.NESTED_COMMENTS)) commentDepth++;
        else if (c == '/' && previous == '*') commentDepth--;
        else return false;
        if (commentDepth == 0) place = Place.CODE;
        return true;
    }

    private void afterDollar() {
        if (dollarTag != null) {
            int start = text.length() - dollarTag.length();
            if (start < dollarStart || text.indexOf(dollarTag, start) < 0) return;
            dollarTag = null;
            place = Place.CODE;
        } else if (place == Place.CODE) {
            Matcher tag = DOLLAR_TAG.matcher(text).useTransparentBounds(true);
            if (!tag.find(Math.max(0, text.length() - LONGEST_TAG))) return;
            dollarTag = tag.group();
            dollarStart = text.length();
        }
    }

    private boolean followsLoneE() {
        int length = text.length();
        return Character.toUpperCase(previous) == 'E'
                && (length < 2 || !Character.isJavaIdentifierPart(text.charAt(length - 2)));
    }
}
