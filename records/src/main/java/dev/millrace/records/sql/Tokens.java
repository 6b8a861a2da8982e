package dev.millrace.records.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tokens of a plain query. Anything else, valid or not, throws {@link NotPlainException}. */
final class Tokens {
    private static final Pattern TOKEN = Pattern.compile("""
            (?<space>[\\x20\\t\\r\\n]++ | --[^\\r\\n]*+)
            | (?<WORD>[A-Za-z_][A-Za-z0-9_\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u00FE]*+)(?!['"&])
            | (?<NUMBER>(?:0|[1-9][0-9]{0,18}+)(?:\\.[0-9]{1,19}+)?+)(?![\\w.])
            | '(?<TEXT>(?:[^']++|'')*+)'
            | "(?<NAME>(?:[^"\\r\\n]++|"")++)"
            | (?<SYMBOL><> | <= | >= | \\|\\| | /(?![/*]) | [-+*=<>(),.])
            """, Pattern.COMMENTS);

    /** The words that Calcite does not take as plain names, in every place where this grammar takes one. */
    static final Set<String> RESERVED = reservedWords();

    private static final int LONGEST_NAME = 128;

    enum Kind {
        WORD,
        NUMBER,
        TEXT,
        NAME,
        SYMBOL
    }

    private record Token(Kind kind, String text) {}

    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Tokens(String sql) {
        Matcher match = TOKEN.matcher(sql);
        for (int at = 0; at < sql.length(); at = match.end()) {
            if (!match.region(at, sql.length()).lookingAt()) throw new NotPlainException();
            for (Kind kind : Kind.values()) {
                String text = match.group(kind.name());
                if (text == null) continue;
                String quote = kind == Kind.NAME ? "\"" : "'";
                tokens.add(new Token(kind, text.replace(quote + quote, quote)));
            }
        }
    }

    boolean atEnd() {
        return position == tokens.size();
    }

    boolean at(Kind kind) {
        return !atEnd() && tokens.get(position).kind() == kind;
    }

    /** Whether these keywords or symbols come next; if so they are taken. */
    boolean accept(String... words) {
        if (position + words.length > tokens.size()) return false;
        for (int i = 0; i < words.length; i++) {
            Token token = tokens.get(position + i);
            boolean bare = token.kind() == Kind.WORD || token.kind() == Kind.SYMBOL;
            if (!bare || !token.text().equalsIgnoreCase(words[i])) return false;
        }
        position += words.length;
        return true;
    }

    @Nullable
    String acceptAny(String... choices) {
        for (String choice : choices) {
            if (accept(choice)) return choice;
        }
        return null;
    }

    void expect(String word) {
        if (!accept(word)) throw new NotPlainException();
    }

    String take(Kind kind) {
        if (!at(kind)) throw new NotPlainException();
        return tokens.get(position++).text();
    }

    boolean atName() {
        return at(Kind.NAME)
                || (at(Kind.WORD)
                        && !RESERVED.contains(tokens.get(position).text().toUpperCase(Locale.ROOT)));
    }

    String name() {
        if (!atName() || tokens.get(position).text().length() > LONGEST_NAME) throw new NotPlainException();
        return tokens.get(position++).text();
    }

    private static Set<String> reservedWords() {
        try (InputStream words = requireNonNull(Tokens.class.getResourceAsStream("reserved-words.txt"))) {
            return Set.of(new String(words.readAllBytes(), UTF_8).strip().split("\\s+"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
