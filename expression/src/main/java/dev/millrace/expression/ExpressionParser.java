package dev.millrace.expression;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Parses one expression, by recursive descent.
 *
 * <pre>
 * expression = "${" subject (":" invocation)* "}"
 * subject    = name | string | expression | parameter | invocation
 * invocation = name "(" (argument ("," argument)*)? ")"
 * argument   = string | number | "true" | "false" | "null" | expression | parameter
 * </pre>
 */
final class ExpressionParser {
    private static final String NOT_IN_NAMES = "${}()[],:;/*' \t\r\n";
    private static final String QUOTE_NAMES =
            "Put a name in quotes if it starts with a digit or has spaces or punctuation, as in ${'order id'}.";
    private static final String ARGUMENTS =
            "An argument is text in quotes, a number, true, false, null, an ${expression} or a #{parameter}.";

    private final Cursor cursor;

    ExpressionParser(Cursor cursor) {
        this.cursor = cursor;
    }

    /** The cursor is on the dollar sign. */
    Syntax expression() {
        int start = cursor.position();
        cursor.enter();
        cursor.next();
        if (!cursor.accept('{')) throw cursor.expected("\"{\"", "An expression looks like ${name}.");
        Syntax subject = subject();
        var calls = new ArrayList<Syntax.Invocation>();
        while (cursor.accept(':')) calls.add(call());
        if (!cursor.accept('}')) {
            boolean afterName = calls.isEmpty() && subject instanceof Syntax.Attribute;
            throw cursor.expected("\":\" or \"}\"", afterName ? QUOTE_NAMES : "Put a colon before each function.");
        }
        cursor.leave();
        return new Syntax.Chain(subject, calls, cursor.spanFrom(start));
    }

    private Syntax subject() {
        cursor.skipBlanks();
        int start = cursor.position();
        if (cursor.lookingAt("#{")) return parameter();
        if (cursor.peek() == '$') return new Syntax.Attribute(expression(), cursor.spanFrom(start));
        if (atQuote()) return new Syntax.Attribute(string(), cursor.spanFrom(start));
        String name = cursor.peek() >= '0' && cursor.peek() <= '9' ? "" : word();
        if (name.isEmpty()) throw cursor.expected("the name of an attribute", QUOTE_NAMES);
        Span span = cursor.spanFrom(start);
        if (cursor.accept('(')) return new Syntax.Invocation(name, arguments(), cursor.spanFrom(start));
        return new Syntax.Attribute(new Syntax.Literal(Kind.TEXT, name, span), span);
    }

    private Syntax.Invocation call() {
        cursor.skipBlanks();
        int start = cursor.position();
        String name = word();
        if (name.isEmpty()) throw cursor.expected("the name of a function", "For example: ${name:toUpper()}.");
        if (!cursor.accept('(')) {
            throw cursor.expected(
                    "\"(\"", "A function needs parentheses. A name with a colon in it needs quotes, as in ${'a:b'}.");
        }
        return new Syntax.Invocation(name, arguments(), cursor.spanFrom(start));
    }

    private List<Syntax> arguments() {
        var arguments = new ArrayList<Syntax>();
        if (cursor.accept(')')) return arguments;
        do {
            arguments.add(argument());
        } while (cursor.accept(','));
        if (!cursor.accept(')')) {
            throw cursor.expected("\",\" or \")\"", "Put commas between arguments, and close the parenthesis.");
        }
        return arguments;
    }

    private Syntax argument() {
        cursor.skipBlanks();
        if (cursor.lookingAt("#{")) return parameter();
        if (cursor.peek() == '$') return expression();
        if (atQuote()) return string();
        int start = cursor.position();
        String word = word();
        if (word.isEmpty()) throw cursor.expected("an argument", ARGUMENTS);
        Span span = cursor.spanFrom(start);
        return switch (word) {
            case "true", "false" -> new Syntax.Literal(Kind.BOOLEAN, Boolean.valueOf(word), span);
            case "null" -> new Syntax.Literal(Kind.TEXT, null, span);
            default -> new Syntax.Literal(Kind.NUMBER, number(word, span), span);
        };
    }

    private static Number number(String word, Span span) {
        Number number;
        try {
            number = Numbers.parse(word.endsWith(".") ? word + "0" : word);
        } catch (ArithmeticException e) {
            throw span.error(String.valueOf(e.getMessage()), "");
        }
        if (number == null || word.equals(".")) throw span.error(Span.quote(word) + " is not an argument", ARGUMENTS);
        return number;
    }

    private Syntax parameter() {
        int start = cursor.position();
        var reference = ParameterReference.at(cursor.text(), start + 1);
        if (reference == null) {
            throw cursor.span(start, start + 2).error("this names no parameter", "Write #{name} or #{'a name'}.");
        }
        cursor.moveTo(reference.end());
        return new Syntax.Parameter(reference.name(), cursor.spanFrom(start));
    }

    private String word() {
        int start = cursor.position();
        while (!cursor.atEnd() && NOT_IN_NAMES.indexOf(cursor.peek()) < 0) cursor.next();
        return cursor.text().substring(start, cursor.position());
    }

    private boolean atQuote() {
        return cursor.peek() == '\'' || cursor.peek() == '"';
    }

    /** Escapes are resolved first, and expressions are then looked for in the result. */
    private Syntax string() {
        int start = cursor.position();
        char quote = cursor.next();
        var inside = new StringBuilder();
        var shortened = new BitSet();
        while (cursor.peek() != quote) {
            if (cursor.atEnd()) {
                throw cursor.span(start, start + 1)
                        .error(
                                "this quotation mark is never closed",
                                "Close it. Inside quotes, write \\" + quote + ".");
            }
            char next = cursor.next();
            if (next == '\\' && !cursor.atEnd()) {
                next = cursor.next();
                int escape = "\"'rnt".indexOf(next);
                if (escape < 0) {
                    inside.append('\\');
                } else {
                    shortened.set(inside.length());
                    next = "\"'\r\n\t".charAt(escape);
                }
            }
            inside.append(next);
        }
        cursor.next();
        Span span = cursor.spanFrom(start);
        int[] positions = new int[inside.length() + 1];
        positions[0] = start + 1;
        for (int i = 1; i < positions.length; i++) positions[i] = positions[i - 1] + (shortened.get(i - 1) ? 2 : 1);
        return new Syntax.Concatenation(
                TemplateParser.quoted(cursor.derive(inside.toString(), index -> positions[index])), span);
    }
}
