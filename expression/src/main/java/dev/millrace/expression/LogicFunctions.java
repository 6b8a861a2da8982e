package dev.millrace.expression;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Tests, and what combines them. */
final class LogicFunctions {
    private LogicFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "isNull" -> call.maps(call.subject(), Kind.BOOLEAN, true, (value, scope) -> false);
            case "notNull" -> call.maps(call.subject(), Kind.BOOLEAN, false, (value, scope) -> true);
            case "isEmpty" -> call.maps(call.text(), Kind.BOOLEAN, true, (text, scope) -> text.isBlank());
            case "equals" -> call.tests(comparable(call.subject()), comparable(call.argument(0)), String::equals);
            case "equalsIgnoreCase" -> call.tests(call.text(), call.text(0), String::equalsIgnoreCase);
            case "startsWith" -> call.tests(call.text(), call.text(0), String::startsWith);
            case "endsWith" -> call.tests(call.text(), call.text(0), String::endsWith);
            case "contains" -> call.tests(call.text(), call.text(0), String::contains);
            case "find" -> call.tests(call.text(), call.prepared(0, Regex::new), (text, regex) -> regex.find(text));
            case "matches" ->
                call.tests(call.text(), call.prepared(0, Regex::new), (text, regex) -> regex.matches(text));
            case "in" -> in(call);
            case "gt" -> compare(call, order -> order > 0);
            case "ge" -> compare(call, order -> order >= 0);
            case "lt" -> compare(call, order -> order < 0);
            case "le" -> compare(call, order -> order <= 0);
            case "and" -> shortCircuit(call, false);
            case "or" -> shortCircuit(call, true);
            case "not" -> not(call);
            case "ifElse" -> ifElse(call);
            default -> null;
        };
    }

    /** Values are equal if they print alike, except that a date stands for its milliseconds. */
    private static Eval<String> comparable(Node node) {
        if (node.kind() != Kind.DATE) return node.asText();
        Eval<Number> millis = node.asNumber();
        return scope -> {
            Number value = millis.get(scope);
            return value == null ? null : value.toString();
        };
    }

    private static Node in(Call call) {
        List<Eval<String>> candidates = call.all(call::text);
        if (call.hasConstantArguments()) {
            Set<@Nullable String> constants = new HashSet<>();
            for (Eval<String> candidate : candidates) constants.add(candidate.get(Scope.empty()));
            return call.maps(call.text(), Kind.BOOLEAN, false, (text, scope) -> constants.contains(text));
        }
        return call.maps(call.text(), Kind.BOOLEAN, false, (text, scope) -> {
            for (Eval<String> candidate : candidates) {
                if (text.equals(candidate.get(scope))) return true;
            }
            return false;
        });
    }

    private static Node compare(Call call, IntPredicate wanted) {
        return call.tests(
                call.subject().asNumber(),
                call.argument(0).asNumber(),
                (left, right) ->
                        !Numbers.isNaN(left) && !Numbers.isNaN(right) && wanted.test(Numbers.compare(left, right)));
    }

    /** The argument decides unless the subject is the decisive value; so also if the subject has no value. */
    private static Node shortCircuit(Call call, Boolean decisive) {
        Eval<Boolean> left = call.subject().asBoolean();
        Eval<Boolean> right = call.argument(0).asBoolean();
        return call.gives(Kind.BOOLEAN, scope -> decisive.equals(left.get(scope)) ? decisive : right.get(scope));
    }

    private static Node not(Call call) {
        Eval<Boolean> subject = call.subject().asBoolean();
        return call.gives(Kind.BOOLEAN, scope -> !subject.require(scope));
    }

    private static Node ifElse(Call call) {
        Eval<Boolean> condition = call.subject().asBoolean();
        Eval<String> then = call.text(0);
        Eval<String> otherwise = call.text(1);
        return call.gives(Kind.TEXT, scope -> condition.holds(scope) ? then.get(scope) : otherwise.get(scope));
    }
}
