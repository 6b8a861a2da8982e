package dev.millrace.expression;

import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One use of a function, while it is compiled. A function asks for its subject and arguments in the types that it needs,
 * which also settles how many arguments it takes.
 */
final class Call {
    private final String name;
    private final Span span;
    private final @Nullable Node subject;
    private final List<Node> arguments;
    private final Environment environment;
    private int argumentsUsed;
    private boolean subjectUsed;

    Call(String name, Span span, @Nullable Node subject, List<Node> arguments, Environment environment) {
        this.name = name;
        this.span = span;
        this.subject = subject;
        this.arguments = arguments;
        this.environment = environment;
    }

    String name() {
        return name;
    }

    Span span() {
        return span;
    }

    Environment environment() {
        return environment;
    }

    boolean hasSubject() {
        return subject != null;
    }

    Node subject() {
        if (subject == null) {
            throw span.error(name + "() needs a subject", "Name an attribute first, as in ${name:" + name + "(...)}.");
        }
        subjectUsed = true;
        return subject;
    }

    boolean has(int index) {
        return index < arguments.size();
    }

    Node argument(int index) {
        if (!has(index)) {
            throw span.error(name + "() needs more than " + count(arguments.size()), "Add the missing arguments.");
        }
        argumentsUsed = Math.max(argumentsUsed, index + 1);
        return arguments.get(index);
    }

    /** Each of one or more arguments. */
    <T> List<T> all(IntFunction<T> argument) {
        var all = new ArrayList<T>();
        do {
            all.add(argument.apply(all.size()));
        } while (has(all.size()));
        return all;
    }

    boolean hasConstantArguments() {
        return Node.variability(arguments) == Variability.CONSTANT;
    }

    Eval<String> text() {
        return subject().asText();
    }

    Eval<String> text(int index) {
        return argument(index).asText();
    }

    /** A whole number, as a position or a count: any fraction is dropped, and it stays within {@code int}. */
    Eval<Integer> integer(int index) {
        Eval<Number> number = argument(index).asNumber();
        return scope -> {
            Number value = number.get(scope);
            return value == null ? null : (int) value.doubleValue();
        };
    }

    /** An argument that needs preparing, such as a pattern. A constant is prepared now, so a bad one stops the load. */
    <T> Eval<T> prepared(int index, Function<String, T> prepare) {
        Node argument = argument(index);
        Eval<String> text = argument.asText();
        if (!argument.isConstant()) {
            var recent = new RecentResults<>(prepare);
            return scope -> {
                String value = text.get(scope);
                return value == null ? null : recent.apply(value);
            };
        }
        String constant = text.get(Scope.empty());
        try {
            T value = constant == null ? null : prepare.apply(constant);
            return scope -> value;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw argument.span().error(String.valueOf(e.getMessage()), "");
        }
    }

    /** As {@link #prepared(int, Function)}, for an argument that may be left out. */
    <T> Eval<T> prepared(int index, Function<String, T> prepare, T fallback) {
        return has(index) ? prepared(index, prepare) : scope -> fallback;
    }

    Node gives(Kind kind, Eval<?> eval) {
        return gives(kind, Variability.CONSTANT, eval);
    }

    Node gives(Kind kind, Variability own, Eval<?> eval) {
        var inputs = new ArrayList<>(arguments);
        if (subject != null) inputs.add(subject);
        return Node.of(kind, span, own, inputs, eval);
    }

    /** What a function does with a subject that has a value. */
    interface Body<S> {
        @Nullable
        Object apply(S subject, Scope scope);
    }

    /** The usual shape of a function: it gives a fixed result, often none, if the subject has no value. */
    <S> Node maps(Eval<S> input, Kind kind, @Nullable Object ifMissing, Body<S> body) {
        return gives(kind, scope -> {
            S value = input.get(scope);
            return value == null ? ifMissing : body.apply(value, scope);
        });
    }

    Node mapsText(@Nullable String ifMissing, Body<String> body) {
        return maps(text(), Kind.TEXT, ifMissing, body);
    }

    /** A test, which is false if either side has no value. */
    <L, R> Node tests(Eval<L> left, Eval<R> right, BiPredicate<L, R> test) {
        return gives(Kind.BOOLEAN, scope -> {
            L first = left.get(scope);
            if (first == null) return false;
            R second = right.get(scope);
            return second != null && test.test(first, second);
        });
    }

    void checkArgumentsUsed() {
        if (subject != null && !subjectUsed) {
            throw span.error(name + "() takes no subject", "Put it first, as in ${" + name + "(...)}.");
        }
        if (has(argumentsUsed)) {
            String most = argumentsUsed == 0 ? "no arguments" : "at most " + count(argumentsUsed);
            throw arguments.get(argumentsUsed).span().error(name + "() takes " + most, "Remove this one.");
        }
    }

    private static String count(int arguments) {
        return arguments + (arguments == 1 ? " argument" : " arguments");
    }
}
