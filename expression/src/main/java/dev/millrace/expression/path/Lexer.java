package dev.millrace.expression.path;

import dev.millrace.api.SyntaxException;
import java.util.ArrayList;
import java.util.List;

/** Cuts a RecordPath into tokens. */
final class Lexer {
    enum Kind {
        SYMBOL,
        NAME,
        TEXT,
        NUMBER,
        END
    }

    /** For quoted text, the value is what it stands for. */
    record Token(Kind kind, String value, int start, int end) {
        boolean is(String symbol) {
            return kind == Kind.SYMBOL && value.equals(symbol);
        }
    }

    private static final List<String> SYMBOLS =
            List.of("//", "..", "<=", ">=", "!=", "/", ".", "<", ">", "=", "[", "]", "(", ")", ",", "*");
    private static final String SPACES = " \t\r\n\f";
    private static final String ENDS_A_NAME = SPACES + "/[]*\"',=?<>()";

    private final String text;
    private int at;

    private Lexer(String text) {
        this.text = text;
    }

    /** The tokens, of which the last is {@link Kind#END}. */
    static List<Token> tokens(String text) {
        var lexer = new Lexer(text);
        var tokens = new ArrayList<Token>();
        do {
            tokens.add(lexer.next());
        } while (tokens.getLast().kind != Kind.END);
        return tokens;
    }

    private Token next() {
        while (at < text.length() && SPACES.indexOf(text.charAt(at)) >= 0) at++;
        int start = at;
        if (at == text.length()) return new Token(Kind.END, "", start, at);
        for (String symbol : SYMBOLS) {
            if (text.startsWith(symbol, at)) {
                at += symbol.length();
                return cut(Kind.SYMBOL, start);
            }
        }
        char first = text.charAt(at);
        if (first == '\'' || first == '"') return quoted(first);
        if (isDigit(at) || (first == '-' && isDigit(at + 1))) return number();
        if (first == '-' || first == '?') {
            throw new SyntaxException(
                    "\"" + first + "\" has no meaning here", text, at, 1, "Put quotes around a name that has it.");
        }
        while (at < text.length() && ENDS_A_NAME.indexOf(text.charAt(at)) < 0 && !text.startsWith("!=", at)) at++;
        return cut(Kind.NAME, start);
    }

    private Token number() {
        int start = at++;
        while (isDigit(at)) at++;
        if (text.startsWith(".", at) && isDigit(at + 1)) {
            at++;
            while (isDigit(at)) at++;
        }
        return cut(Kind.NUMBER, start);
    }

    private Token quoted(char quote) {
        int start = at++;
        var value = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) return new Token(Kind.TEXT, value.toString(), start, at);
            if (c == '\\' && at < text.length()) value.append(escaped(text.charAt(at++)));
            else value.append(c);
        }
        throw new SyntaxException("this quote is never closed", text, start, 1, "End the text with " + quote + ".");
    }

    /** Other backslashes stay, even a doubled one, so that a regular expression is written as it is. */
    private static String escaped(char c) {
        return switch (c) {
            case '\'', '"' -> String.valueOf(c);
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            default -> "\\" + c;
        };
    }

    private boolean isDigit(int index) {
        return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }

    private Token cut(Kind kind, int start) {
        return new Token(kind, text.substring(start, at), start, at);
    }
}
