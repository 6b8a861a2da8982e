package dev.millrace.expression.path;

import dev.millrace.api.SyntaxException;
import dev.millrace.expression.path.Lexer.Kind;
import dev.millrace.expression.path.Lexer.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the text of a RecordPath into terms, by recursive descent. */
final class Parser {
    static final int MAX_LENGTH = 65_536;
    static final int MAX_NESTING = 64;
    static final int MAX_STEPS = 256;

    private final String text;
    private final List<Token> tokens;
    private int next;
    private int nesting;

    Parser(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new SyntaxException(
                    "the RecordPath is longer than " + MAX_LENGTH + " characters", text, MAX_LENGTH, 1, "Shorten it.");
        }
        this.text = text;
        this.tokens = Lexer.tokens(text);
    }

    Term parse() {
        Term term = comparison();
        if (peek(0).kind() != Kind.END) {
            throw unexpected("the end", "Put quotes around a name that has spaces or signs in it: /'unit price'.");
        }
        return term;
    }

    private Term comparison() {
        if (++nesting > MAX_NESTING) {
            throw error(peek(0), "calls and predicates nest more than " + MAX_NESTING + " deep", "Simplify the path.");
        }
        Term term = operand();
        Comparison.Operator operator = operatorOf(peek(0));
        if (operator != null) {
            next++;
            if (peek(0).is("=")) throw unexpected("a value", "Test for equality with a single =.");
            term = new Comparison(term, operator, operand());
        }
        nesting--;
        return term;
    }

    private static Comparison.@Nullable Operator operatorOf(Token token) {
        return token.kind() == Kind.SYMBOL ? Comparison.Operator.of(token.value()) : null;
    }

    private Term operand() {
        Token token = peek(0);
        if (token.kind() == Kind.NAME) return call();
        if (token.kind() == Kind.TEXT) return new Term.Literal(take().value());
        if (token.kind() == Kind.NUMBER) return new Term.Literal(number(take()));
        if (token.is("/") || token.is("//") || token.is("[")) return absolutePath();
        if (accept(".")) return steps(false, new ArrayList<>());
        if (accept("..")) return steps(false, new ArrayList<>(List.of(new Move.Parent())));
        throw unexpected("a path, a function or a value", "A path starts with a slash, as in /name.");
    }

    private Number number(Token token) {
        Number number = Numbers.of(token.value());
        if (number == null) throw error(token, "the number has too many digits", "Put it in quotes to use it as text.");
        return number;
    }

    private Term call() {
        Token name = take();
        if (!accept("(")) {
            String advice = "Write /%1$s for a field, or '%1$s' for text.".formatted(name.value());
            throw error(name, "\"" + name.value() + "\" is neither a path nor a call", advice);
        }
        var arguments = new ArrayList<Call.Written>();
        if (!peek(0).is(")")) {
            do {
                int start = peek(0).start();
                arguments.add(new Call.Written(comparison(), start, peek(-1).end()));
            } while (accept(","));
        }
        if (!accept(")")) throw unexpected("\",\" or \")\"", "Close the call of " + name.value() + ".");
        return Functions.compile(new Call(text, name, arguments));
    }

    private Term absolutePath() {
        Token second = peek(1);
        boolean endsHere = second.kind() == Kind.END || second.is(",") || second.is(")");
        if (peek(0).is("/") && endsHere) next++;
        return steps(true, new ArrayList<>());
    }

    private Term steps(boolean absolute, List<Move> steps) {
        while (true) {
            if (steps.size() > MAX_STEPS) {
                throw error(peek(-1), "the path has more than " + MAX_STEPS + " steps", "Shorten it.");
            }
            if (accept("//")) steps.add(new Move.Descendants(accept("*") ? null : fieldName()));
            else if (accept("[")) steps.add(brackets());
            else if (accept("/")) child(steps);
            else if (!accept(".")) return new Walk(absolute, List.copyOf(steps));
        }
    }

    private void child(List<Move> steps) {
        if (accept("*")) steps.add(new Move.Children());
        else if (accept("..")) steps.add(new Move.Parent());
        else if (!accept(".")) steps.add(new Move.Child(fieldName()));
    }

    private String fieldName() {
        Kind kind = peek(0).kind();
        if (kind == Kind.NAME || kind == Kind.TEXT) return take().value();
        throw unexpected(
                "a field name",
                kind == Kind.NUMBER
                        ? "Write an index as [0], and put quotes around a name that starts with a digit."
                        : "Write a name or * after the slash.");
    }

    private Move brackets() {
        boolean isList = operatorOf(peek(1)) == null;
        Move step;
        if (accept("*")) step = new Move.Elements();
        else if (isList && peek(0).kind() == Kind.NUMBER) step = indexes();
        else if (isList && peek(0).kind() == Kind.TEXT) step = keys();
        else step = predicate();
        if (!accept("]")) {
            throw unexpected("\"]\"", "Close the bracket. For two conditions, write two: [./a = 1][./b = 2].");
        }
        return step;
    }

    private Move indexes() {
        var ranges = new ArrayList<Move.Range>();
        do {
            int first = index();
            ranges.add(new Move.Range(first, accept("..") ? index() : first));
        } while (accept(","));
        return new Move.Indexes(ranges);
    }

    private int index() {
        if (peek(0).kind() == Kind.NUMBER && Numbers.of(peek(0).value()) instanceof Long whole) {
            next++;
            return Math.clamp(whole, -Integer.MAX_VALUE, Integer.MAX_VALUE);
        }
        throw unexpected("an index", "An index is a whole number: 0 is the first element and -1 the last.");
    }

    private Move keys() {
        var keys = new ArrayList<String>();
        do {
            if (peek(0).kind() != Kind.TEXT) throw unexpected("a key", "Put a map's key in quotes: ['name'].");
            keys.add(take().value());
        } while (accept(","));
        return new Move.Keys(keys);
    }

    private Move predicate() {
        int start = peek(0).start();
        if (comparison() instanceof Term.Check check) return new Move.Filter(check);
        throw new SyntaxException(
                "the predicate gives a value, not true or false",
                text,
                start,
                peek(-1).end() - start,
                "Compare it with something, as in [./total > 100].");
    }

    private Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    private Token take() {
        return tokens.get(next++);
    }

    private boolean accept(String symbol) {
        boolean found = peek(0).is(symbol);
        if (found) next++;
        return found;
    }

    private SyntaxException unexpected(String expected, String advice) {
        Token token = peek(0);
        String found = token.kind() == Kind.END ? "the end" : "\"" + token.value() + "\"";
        return error(token, "expected " + expected + ", but found " + found, advice);
    }

    private SyntaxException error(Token token, String problem, String advice) {
        return new SyntaxException(problem, text, token.start(), token.end() - token.start(), advice);
    }
}
