package dev.millrace.expression;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Math} that share a name and a number of parameters, those of whole numbers first. */
record MathMethod(String name, List<Method> overloads) {
    private static final List<Class<?>> PREFERENCE = List.of(long.class, int.class, double.class);
    private static final BigDecimal HALF = new BigDecimal("0.5");

    static MathMethod named(String name, int parameters) {
        List<Method> overloads = Arrays.stream(Math.class.getMethods())
                .filter(method -> method.getName().equals(name) && Modifier.isStatic(method.getModifiers()))
                .filter(method -> method.getParameterCount() == parameters)
                .filter(method -> PREFERENCE.containsAll(List.of(method.getParameterTypes())))
                .sorted(Comparator.comparingInt(MathMethod::rank))
                .toList();
        if (overloads.isEmpty()) {
            throw new IllegalArgumentException("java.lang.Math has no method " + Span.quote(name) + " of " + parameters
                    + (parameters == 1 ? " number" : " numbers"));
        }
        return new MathMethod(name, overloads);
    }

    private static int rank(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .mapToInt(PREFERENCE::indexOf)
                .sum();
    }

    Number apply(List<Number> operands) {
        Number exact = operands.stream().anyMatch(Double.class::isInstance) ? null : exactly(operands);
        if (exact != null) return exact;
        for (Method overload : overloads) {
            Object[] arguments = arguments(overload, operands);
            if (arguments != null) return invoke(overload, arguments);
        }
        throw new IllegalArgumentException("Math." + name + " takes whole numbers of up to 64 bits, not " + operands);
    }

    /** The methods that only choose or round digits, which a detour through a double could change. */
    private @Nullable Number exactly(List<Number> operands) {
        if (operands.isEmpty()) return null;
        BigDecimal first = Numbers.exact(operands.getFirst());
        BigDecimal last = Numbers.exact(operands.getLast());
        boolean whole = operands.stream().allMatch(Numbers::isWhole);
        return switch (name) {
            case "abs" -> like(whole, first.abs());
            case "max" -> like(whole, first.max(last));
            case "min" -> like(whole, first.min(last));
            case "floor" -> first.setScale(0, RoundingMode.FLOOR);
            case "ceil" -> first.setScale(0, RoundingMode.CEILING);
            case "rint" -> first.setScale(0, RoundingMode.HALF_EVEN);
            case "round" -> like(true, first.add(HALF).setScale(0, RoundingMode.FLOOR));
            default -> null;
        };
    }

    private static Number like(boolean whole, BigDecimal value) {
        return whole ? Numbers.truncate(value) : value;
    }

    /** Null if the operands do not fit the parameters. */
    private static Object @Nullable [] arguments(Method method, List<Number> operands) {
        Class<?>[] types = method.getParameterTypes();
        var arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            Number operand = operands.get(i);
            if (types[i] == double.class) arguments[i] = operand.doubleValue();
            else if (!(operand instanceof Long)) return null;
            else if (types[i] == long.class) arguments[i] = operand;
            else if (operand.longValue() == operand.intValue()) arguments[i] = operand.intValue();
            else return null;
        }
        return arguments;
    }

    private Number invoke(Method method, Object[] arguments) {
        try {
            var result = (Number) method.invoke(null, arguments);
            return result instanceof Integer small ? (Number) small.longValue() : result;
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException(
                    "Math." + name + " gave up: " + e.getTargetException().getMessage(), e);
        } catch (IllegalAccessException e) {
            throw new LinkageError("a public method of Math is out of reach", e);
        }
    }
}
