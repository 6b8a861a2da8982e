package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;
import dev.millrace.expression.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function call as it was written, and the ways in which a function takes its arguments. */
record Call(String text, Lexer.Token token, List<Written> arguments) {
    /** One argument, with its place in the text. */
    record Written(Term term, int start, int end) {}

    /** An argument in the form that a function needs: a pattern, a zone, an index. */
    interface Argument<T> {
        /** Null if the argument selects nothing, or null. */
        @Nullable
        T get(Place root, Place here);
    }

    /** What a function makes of one value of its first argument. */
    interface Mapping {
        @Nullable
        Object apply(Object value, Place root, Place here);
    }

    private record Prepared<T>(Object value, @Nullable T form) {}

    String name() {
        return token.value();
    }

    Term term(int index) {
        return arguments.get(index).term;
    }

    List<Term> terms() {
        return arguments.stream().map(Written::term).toList();
    }

    /** The term that maps each value of the first argument, and leaves out nulls. */
    Term mapValues(Mapping mapping) {
        Term subject = term(0);
        return (root, here) -> {
            List<Place> places = subject.select(root, here);
            var results = new ArrayList<Place>(places.size());
            for (Place place : places) {
                Object value = place.value();
                if (value != null) results.add(place.with(mapping.apply(value, root, here)));
            }
            return results;
        };
    }

    /** As {@link #mapValues}, but a null gives this result. */
    Term mapValues(@Nullable Object forNull, Mapping mapping) {
        return mapPlaces((place, root, here) -> {
            Object value = place.value();
            return value == null ? forNull : mapping.apply(value, root, here);
        });
    }

    /** What a function makes of one place that its first argument selects. */
    interface PlaceMapping {
        @Nullable
        Object apply(Place place, Place root, Place here);
    }

    Term mapPlaces(PlaceMapping mapping) {
        Term subject = term(0);
        return (root, here) -> {
            List<Place> places = subject.select(root, here);
            var results = new ArrayList<Place>(places.size());
            for (Place place : places) results.add(place.with(mapping.apply(place, root, here)));
            return results;
        };
    }

    Argument<String> text(int index) {
        return prepared(index, Function.identity());
    }

    /** Null also if the argument is no number, is text that is no whole number, or is beyond an int. */
    Argument<Integer> whole(int index) {
        return converted(index, value -> {
            Number number = Numbers.of(value);
            if (number == null || (value instanceof String && !Numbers.isWhole(number))) return null;
            return Math.abs(number.doubleValue()) <= Integer.MAX_VALUE ? number.intValue() : null;
        });
    }

    Argument<Regex> regex(int index) {
        return prepared(index, Regex::new);
    }

    /** An argument made from its text. */
    <T> Argument<T> prepared(int index, Function<String, @Nullable T> prepare) {
        return converted(index, value -> prepare.apply(Texts.of(value)));
    }

    /**
     * A literal is prepared now, so a fault in it is a syntax error; any other value is
     * prepared when it differs from the last. An optional argument that was left out gives null.
     */
    private <T> Argument<T> converted(int index, Function<Object, @Nullable T> prepare) {
        if (index >= arguments.size()) return (root, here) -> null;
        Term term = term(index);
        if (term instanceof Term.Literal literal) {
            try {
                T constant = prepare.apply(literal.value());
                return (root, here) -> constant;
            } catch (BadDataException | IllegalArgumentException e) {
                String[] sentences = String.valueOf(e.getMessage()).split("\\. (?=[A-Z])", 2);
                throw errorIn(index, sentences[0], sentences.length > 1 ? sentences[1] : "");
            }
        }
        var last = new AtomicReference<Prepared<T>>();
        return (root, here) -> {
            Object value = term.first(root, here);
            if (value == null) return null;
            Prepared<T> known = last.get();
            if (known == null || !known.value.equals(value)) {
                known = new Prepared<>(value, prepare.apply(value));
                last.lazySet(known);
            }
            return known.form;
        };
    }

    SyntaxException error(String problem, String advice) {
        return new SyntaxException(problem, text, token.start(), token.end() - token.start(), advice);
    }

    SyntaxException errorIn(int index, String problem, String advice) {
        Written argument = arguments.get(index);
        return new SyntaxException(problem, text, argument.start, argument.end - argument.start, advice);
    }

    /** For a value that the function cannot take. */
    BadDataException refuse(Object value, String wanted) {
        return new BadDataException(
                "%s was given %s, which is not %s.".formatted(name(), Texts.quoted(Texts.of(value)), wanted));
    }
}
