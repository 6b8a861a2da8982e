package dev.millrace.expression.path;

import dev.millrace.expression.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The functions that give true or false. */
final class Checks {
    /** Tests one value. */
    interface ValueTest {
        boolean test(@Nullable Object value, Place root, Place here);
    }

    /** Gives one answer for each value of the subject. */
    private record Each(String name, Term subject, ValueTest test) implements Term.Check {
        @Override
        public List<Place> select(Place root, Place here) {
            return answers(name, subject.select(root, here), value -> test.test(value, root, here));
        }

        @Override
        public boolean gives(boolean wanted, Place root, Place here) {
            List<Place> places = subject.select(root, here);
            for (int i = 0; i < places.size(); i++) {
                if (test.test(places.get(i).value(), root, here) == wanted) return true;
            }
            return false;
        }
    }

    private record Not(Term.Check check) implements Term.Check {
        @Override
        public List<Place> select(Place root, Place here) {
            return answers("not", check.select(root, here), Boolean.FALSE::equals);
        }

        @Override
        public boolean gives(boolean wanted, Place root, Place here) {
            return check.gives(!wanted, root, here);
        }
    }

    private Checks() {}

    static Term text(Call call, BiPredicate<String, String> test) {
        return against(call, call.text(1), test);
    }

    static Term regex(Call call, BiPredicate<Regex, String> test) {
        return against(call, call.regex(1), (text, regex) -> test.test(regex, text));
    }

    private static <T> Term against(Call call, Call.Argument<T> argument, BiPredicate<String, T> test) {
        return new Each(call.name(), call.term(0), (value, root, here) -> {
            if (value == null) return false;
            T other = argument.get(root, here);
            return other != null && test.test(Texts.of(value), other);
        });
    }

    static Term emptiness(Call call, Predicate<String> test) {
        return new Each(call.name(), call.term(0), (value, root, here) -> switch (value) {
            case null -> true;
            case String text -> test.test(text);
            case byte[] bytes -> test.test(Texts.of(bytes));
            default -> false;
        });
    }

    static Term not(Call call) {
        if (call.term(0) instanceof Term.Check check) return new Not(check);
        throw call.errorIn(0, "not needs true or false, and this gives a value", "Compare it: not(./total > 100).");
    }

    static List<Place> answers(String name, List<Place> places, Predicate<@Nullable Object> test) {
        var answers = new ArrayList<Place>(places.size());
        for (Place place : places) answers.addAll(Place.computed(name, test.test(place.value())));
        return answers;
    }
}
