package dev.millrace.records.sql;

import static dev.millrace.api.record.Type.Simple.BOOLEAN;
import static dev.millrace.api.record.Type.Simple.DOUBLE;
import static dev.millrace.api.record.Type.Simple.INT;
import static dev.millrace.api.record.Type.Simple.LONG;
import static dev.millrace.api.record.Type.Simple.STRING;

import dev.millrace.api.record.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;

/** The operators and functions of a plain query that make values, with the types and results that Calcite gives. */
final class Calculations {
    /** Past this, Calcite gives up decimal places to stay within its largest precision. */
    private static final int SURE_PRECISION = 150;

    private Calculations() {}

    static Operand arithmetic(String operator, Operand left, Operand right) {
        Type type = SqlValues.common(left.type(), right.type());
        if (type == DOUBLE) return floating(operator, left, right);
        if (type instanceof Type.Decimal wider) return decimal(operator, left, right, wider);
        if (!SqlValues.isWhole(type)) throw new NotPlainException();
        LongBinaryOperator operation = switch (operator) {
            case "+" -> Math::addExact;
            case "-" -> Math::subtractExact;
            case "*" -> Math::multiplyExact;
            default -> Math::divideExact;
        };
        return left.combine(right, type, (a, b) -> {
            long result = operation.applyAsLong(((Number) a).longValue(), ((Number) b).longValue());
            return type == INT ? (Object) Math.toIntExact(result) : (Object) result;
        });
    }

    static Operand cast(Operand operand, Type target) {
        Type source = operand.type();
        if (operand.constant() != null) throw new NotPlainException();
        if (source.equals(target)) return operand;
        if (source == STRING && target == INT) return operand.map(INT, text -> Integer.valueOf((String) text));
        if (source == STRING && target == LONG) return operand.map(LONG, text -> Long.valueOf((String) text));
        if (source == STRING && target == DOUBLE) return operand.map(DOUBLE, text -> Double.valueOf((String) text));
        if (source == STRING) return operand.map(target, Calculations::plainDecimal);
        if (SqlValues.isNumber(source) && target == DOUBLE) return operand.map(DOUBLE, n -> ((Number) n).doubleValue());
        if (SqlValues.isWhole(source) && target == STRING) return operand.map(STRING, Object::toString);
        return operand.require(INT).map(LONG, number -> ((Number) number).longValue());
    }

    static Operand text(Operand operand, UnaryOperator<String> function) {
        return operand.require(STRING).map(STRING, text -> function.apply((String) text));
    }

    static String trimSpaces(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && text.charAt(from) == ' ') from++;
        while (to > from && text.charAt(to - 1) == ' ') to--;
        return text.substring(from, to);
    }

    static Operand substring(List<Operand> arguments) {
        long from = arguments.get(1).literal(Integer.class) - 1L;
        long to =
                arguments.size() == 2 ? Long.MAX_VALUE : from + arguments.get(2).literal(Integer.class);
        return text(
                arguments.getFirst(),
                text -> text.substring(Math.clamp(from, 0, text.length()), Math.clamp(to, 0, text.length())));
    }

    static Operand replace(List<Operand> arguments) {
        if (arguments.size() != 3) throw new NotPlainException();
        String target = arguments.get(1).literal(String.class);
        String replacement = arguments.get(2).literal(String.class);
        if (target.isEmpty()) throw new NotPlainException();
        return text(arguments.getFirst(), text -> text.replace(target, replacement));
    }

    static Operand coalesce(List<Operand> options) {
        return new Operand(sharedType(options), record -> {
            for (Operand option : options) {
                Object value = option.evaluate(record);
                if (value != null) return value;
            }
            return null;
        });
    }

    /** @param arguments pairs of a condition and a result, then the result for ELSE if there is one */
    static Operand choice(List<Operand> arguments) {
        var conditions = new ArrayList<Operand>();
        var results = new ArrayList<Operand>();
        for (int i = 0; i < arguments.size(); i++) {
            if (i % 2 == 0 && i + 1 < arguments.size())
                conditions.add(arguments.get(i).require(BOOLEAN));
            else results.add(arguments.get(i));
        }
        return new Operand(sharedType(results), record -> {
            int chosen = 0;
            while (chosen < conditions.size()
                    && !Objects.equals(conditions.get(chosen).evaluate(record), true)) chosen++;
            return chosen < results.size() ? results.get(chosen).evaluate(record) : null;
        });
    }

    private static BigDecimal plainDecimal(Object text) {
        var number = new BigDecimal((String) text);
        if (number.precision() + Math.abs((long) number.scale()) > SURE_PRECISION) throw new NotPlainException();
        return number;
    }

    private static Type sharedType(List<Operand> operands) {
        Type type = operands.getFirst().type();
        operands.forEach(operand -> operand.require(type));
        return type;
    }

    private static Operand floating(String operator, Operand left, Operand right) {
        // Calcite leaves out an added zero, which keeps the sign of -0.0.
        if (right.constant() instanceof Number number && number.doubleValue() == 0) throw new NotPlainException();
        DoubleBinaryOperator operation = switch (operator) {
            case "+" -> (a, b) -> a + b;
            case "-" -> (a, b) -> a - b;
            case "*" -> (a, b) -> a * b;
            default -> (a, b) -> a / b;
        };
        return left.combine(
                right,
                DOUBLE,
                (a, b) -> operation.applyAsDouble(((Number) a).doubleValue(), ((Number) b).doubleValue()));
    }

    private static Operand decimal(String operator, Operand left, Operand right, Type.Decimal wider) {
        Type.Decimal first = SqlValues.asDecimal(left.type());
        Type.Decimal second = SqlValues.asDecimal(right.type());
        var type = operator.equals("*")
                ? new Type.Decimal(first.precision() + second.precision(), first.scale() + second.scale())
                : new Type.Decimal(wider.precision() + 1, wider.scale());
        if (type.precision() > SURE_PRECISION) throw new NotPlainException();
        BinaryOperator<BigDecimal> operation = switch (operator) {
            case "+" -> BigDecimal::add;
            case "-" -> BigDecimal::subtract;
            case "*" -> BigDecimal::multiply;
            default -> throw new NotPlainException();
        };
        return left.combine(right, type, (a, b) -> operation.apply(SqlValues.decimal(a), SqlValues.decimal(b)));
    }
}
