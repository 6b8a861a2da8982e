package dev.millrace.jms;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MisconfiguredException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Configures a vendor's connection factory through its setters. */
record Bean(Object target, List<String> secrets) {
    /** By preference, where a setter is overloaded. */
    private static final List<Class<?>> TEXT_TYPES = List.of(
            String.class,
            int.class,
            Integer.class,
            long.class,
            Long.class,
            boolean.class,
            Boolean.class,
            double.class,
            Double.class);

    boolean has(String property) {
        return !setters(property).isEmpty();
    }

    /** Text is converted to the setter's type. */
    void set(String property, Object value) {
        Method setter = setters(property).stream()
                .filter(method -> value instanceof String
                        ? rank(method) >= 0
                        : type(method).isInstance(value))
                .min(Comparator.comparingInt(Bean::rank))
                .orElseThrow(
                        () -> refusal(property, "it has no such setter. Correct the name, or remove the property"));
        try {
            setter.invoke(target, value instanceof String text ? convert(text, type(setter)) : value);
        } catch (InvocationTargetException e) {
            throw refusal(property, Failures.explain(requireNonNull(e.getCause()), secrets));
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw refusal(
                    property, "it takes a value of the type " + type(setter).getSimpleName());
        }
    }

    private List<Method> setters(String property) {
        return Stream.of(target.getClass().getMethods())
                .filter(method ->
                        method.getParameterCount() == 1 && method.getName().equalsIgnoreCase("set" + property))
                .toList();
    }

    private static Class<?> type(Method setter) {
        return setter.getParameterTypes()[0];
    }

    private static int rank(Method setter) {
        return TEXT_TYPES.indexOf(type(setter));
    }

    private static Object convert(String text, Class<?> type) {
        String name = type.getSimpleName().toLowerCase(Locale.ROOT);
        return PropertyType.named(name.equals("int") ? "integer" : name).parse(text);
    }

    private MisconfiguredException refusal(String property, String why) {
        return new MisconfiguredException(
                "\"%s\" cannot be set on %s: %s."
                        .formatted(property, target.getClass().getName(), why),
                null);
    }
}
