package dev.millrace.records.sql;

import static dev.millrace.api.record.Type.Simple.BOOLEAN;
import static dev.millrace.api.record.Type.Simple.DOUBLE;
import static dev.millrace.api.record.Type.Simple.STRING;

import dev.millrace.api.record.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tests of a plain query, in SQL's logic of true, false and unknown (null). */
final class Conditions {
    private static final Set<Type> ORDERED = Set.of(STRING, BOOLEAN, Type.Simple.DATE, Type.Simple.TIMESTAMP);

    private Conditions() {}

    /** AND, which one false operand decides, or OR, which one true operand does. */
    static Operand decidedBy(boolean decisive, List<Operand> operands) {
        Operand[] all =
                operands.stream().map(operand -> operand.require(BOOLEAN)).toArray(Operand[]::new);
        return new Operand(BOOLEAN, record -> {
            Boolean result = !decisive;
            for (Operand operand : all) {
                var value = (Boolean) operand.evaluate(record);
                if (value == null) result = null;
                else if (value == decisive) return value;
            }
            return result;
        });
    }

    static Operand compare(Operand left, Operand right, IntPredicate holds) {
        Operand first = comparableWith(right.type(), left);
        Operand second = comparableWith(left.type(), right);
        Comparator<Object> order = order(first, second);
        return first.combine(second, BOOLEAN, (a, b) -> holds.test(order.compare(a, b)));
    }

    static Operand in(Operand tested, List<Operand> choices) {
        if (tested.type() != STRING || tested.constant() != null) {
            if (choices.stream().anyMatch(choice -> choice.type() == STRING)) throw new NotPlainException();
            return decidedBy(
                    true,
                    choices.stream()
                            .map(choice -> compare(tested, choice, sign -> sign == 0))
                            .toList());
        }
        Set<String> texts =
                choices.stream().map(choice -> choice.literal(String.class)).collect(Collectors.toSet());
        return tested.map(BOOLEAN, texts::contains);
    }

    static Operand like(Operand tested, String pattern) {
        Predicate<String> test = pattern.contains("_") ? regex(pattern).asMatchPredicate() : pieces(pattern);
        return tested.require(STRING).map(BOOLEAN, text -> test.test((String) text));
    }

    /** Text that is compared with a number is read as a number of that type. */
    private static Operand comparableWith(Type other, Operand operand) {
        if (operand.type() != STRING || !SqlValues.isNumber(other)) return operand;
        if (operand.constant() == null) return Calculations.cast(operand, other);
        String text = operand.literal(String.class);
        if (!text.matches("\\d{1,9}")) throw new NotPlainException();
        Integer number = Integer.valueOf(text);
        return new Operand(Type.Simple.INT, record -> number, number);
    }

    @SuppressWarnings("unchecked") // The values of the ORDERED types are all Comparable with their own kind.
    private static Comparator<Object> order(Operand left, Operand right) {
        // Calcite pads two literals to one length.
        if (left.constant() != null && right.constant() != null) throw new NotPlainException();
        Type type = SqlValues.common(left.type(), right.type());
        if (ORDERED.contains(type)) return (a, b) -> ((Comparable<Object>) a).compareTo(b);
        if (SqlValues.isWhole(type)) return (a, b) -> Long.compare(((Number) a).longValue(), ((Number) b).longValue());
        if (type == DOUBLE) return (a, b) -> compare(((Number) a).doubleValue(), ((Number) b).doubleValue());
        if (type instanceof Type.Decimal) return (a, b) -> SqlValues.decimal(a).compareTo(SqlValues.decimal(b));
        throw new NotPlainException();
    }

    private static int compare(double a, double b) {
        if (Double.isNaN(a) || Double.isNaN(b)) throw new NotPlainException();
        return a == b ? 0 : Double.compare(a, b);
    }

    private static Pattern regex(String pattern) {
        return Pattern.compile(Stream.of(pattern.splitWithDelimiters("[%_]", -1))
                .map(piece -> switch (piece) {
                    case "%" -> "(?s:.*)";
                    case "_" -> ".";
                    default -> Pattern.quote(piece);
                })
                .collect(Collectors.joining()));
    }

    private static Predicate<String> pieces(String pattern) {
        String[] pieces = pattern.split("%", -1);
        if (pieces.length == 1) return pattern::equals;
        String last = pieces[pieces.length - 1];
        return text -> {
            if (!text.startsWith(pieces[0])) return false;
            int from = pieces[0].length();
            for (int i = 1; i < pieces.length - 1; i++) {
                int found = text.indexOf(pieces[i], from);
                if (found < 0) return false;
                from = found + pieces[i].length();
            }
            return text.length() - from >= last.length() && text.endsWith(last);
        };
    }
}
