package dev.millrace.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A subject that stands for several values, such as {@code anyAttribute('a', 'b')}. The functions after it apply to each
 * value, and must end in a test, in {@code join} or in {@code count}.
 */
final class Selection {
    private final Call source;
    private final Eval<List<@Nullable String>> values;

    private Selection(Call source, Eval<List<@Nullable String>> values) {
        this.source = source;
        this.values = values;
    }

    /** Null if the function is not one that selects. */
    static @Nullable Selection of(Call call) {
        Eval<List<@Nullable String>> values = switch (call.name()) {
            case "anyAttribute", "allAttributes" -> named(call);
            case "anyMatchingAttribute", "allMatchingAttributes" -> matching(call);
            case "anyDelineatedValue", "allDelineatedValues" -> delineated(call);
            default -> null;
        };
        if (values == null) return null;
        call.checkArgumentsUsed();
        return new Selection(call, values);
    }

    /** For {@code join} or {@code count} after an ordinary subject. */
    static Selection single(Call call) {
        return new Selection(call, scope -> Collections.singletonList(scope.item()));
    }

    static boolean isReducedBy(Call call) {
        return call.name().equals("join") || call.name().equals("count");
    }

    private static Eval<List<@Nullable String>> named(Call call) {
        List<Eval<String>> names = call.all(call::text);
        return scope -> {
            List<@Nullable String> values = new ArrayList<>();
            for (Eval<String> name : names) values.add(Compiler.lookUp(name.get(scope), scope, call.environment()));
            return values;
        };
    }

    private static Eval<List<@Nullable String>> matching(Call call) {
        List<Eval<Regex>> patterns = call.all(index -> call.prepared(index, Regex::new));
        return scope -> {
            List<@Nullable String> values = new ArrayList<>();
            Set<String> names = scope.names();
            for (Eval<Regex> pattern : patterns) {
                Regex regex = pattern.require(scope);
                for (String name : names) {
                    if (regex.matches(name)) values.add(scope.lookUp(name));
                }
            }
            return values;
        };
    }

    private static Eval<List<@Nullable String>> delineated(Call call) {
        Eval<String> text = call.text(0);
        Eval<Regex> delimiter = call.prepared(1, Regex::new);
        return scope -> {
            String value = text.get(scope);
            Regex regex = delimiter.get(scope);
            return value == null || regex == null ? List.of() : Arrays.asList(regex.split(value));
        };
    }

    /** Stands for each value in turn. */
    Node item() {
        return source.gives(Kind.TEXT, Variability.VARYING, Scope::item);
    }

    /** As in NiFi, an empty selection counts as one missing value. */
    private List<@Nullable String> items(Scope scope) {
        List<@Nullable String> items = values.require(scope);
        return items.isEmpty() ? Collections.singletonList(null) : items;
    }

    /** Whether the test holds for any of the values, or for all. */
    Node test(Node test) {
        if (test.kind() != Kind.BOOLEAN) {
            throw source.span()
                    .error(
                            source.name() + "() stands for several values, which must be reduced to one",
                            "End the expression with a test such as equals('x'), with join(',') or with count().");
        }
        boolean any = source.name().startsWith("any");
        return Node.of(Kind.BOOLEAN, source.span(), Variability.VARYING, List.of(test), scope -> {
            for (String item : items(scope)) {
                if (Objects.equals(scope.forItem(item, test), true) == any) return any;
            }
            return !any;
        });
    }

    Node reduce(Call call) {
        Node reduced = call.name().equals("join") ? join(call) : count(call);
        call.checkArgumentsUsed();
        return reduced;
    }

    private Node join(Call call) {
        Eval<String> each = call.text();
        Eval<String> delimiter = call.text(0);
        return call.gives(Kind.TEXT, scope -> {
            var joined = new StringJoiner(delimiter.getOr(scope, ""));
            for (String item : items(scope)) {
                joined.add(Objects.requireNonNullElse(scope.forItem(item, each), ""));
                Limits.checkLength(joined.length());
            }
            return joined.toString();
        });
    }

    /** Counts the values that are neither missing nor false. */
    private Node count(Call call) {
        Node each = call.subject();
        return call.gives(Kind.NUMBER, scope -> {
            long count = 0;
            for (String item : items(scope)) {
                Object value = scope.forItem(item, each);
                if (value != null && !value.equals(false)) count++;
            }
            return count;
        });
    }
}
