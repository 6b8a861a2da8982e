package dev.millrace.api.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Combines and names types. */
public final class Types {
    private static final List<Type> WHOLE = List.of(Type.Simple.INT, Type.Simple.LONG, Type.Simple.BIGINT);
    private static final List<Type> FLOATING = List.of(Type.Simple.FLOAT, Type.Simple.DOUBLE);

    private Types() {}

    /** A type that holds the values of both without loss: the wider, the union of their fields, or a choice. */
    public static Type merge(Type first, Type second) {
        if (first.equals(second)) return first;
        var options = new ArrayList<>(options(first));
        for (Type option : options(second)) absorb(options, option);
        return options.size() == 1 ? options.getFirst() : new Type.OneOf(List.copyOf(options));
    }

    /** The fields of both, in order of appearance. One that only one of them has becomes nullable. */
    public static Schema merge(Schema first, Schema second) {
        var fields = new ArrayList<Field>();
        for (Field field : first.fields()) {
            int index = second.indexOf(field.name());
            Field other = index < 0
                    ? Field.optional(field.name(), field.type())
                    : second.fields().get(index);
            fields.add(changed(field, merge(field.type(), other.type()), other.nullable()));
        }
        for (Field field : second.fields()) {
            if (first.indexOf(field.name()) < 0) fields.add(changed(field, field.type(), true));
        }
        return first.withFields(fields);
    }

    /** The decimal type with room for so many digits before the point and after it. */
    public static Type.Decimal decimal(int wholeDigits, int scale) {
        return new Type.Decimal(Math.max(1, Math.max(0, wholeDigits) + Math.max(0, scale)), Math.max(0, scale));
    }

    /** For messages: {@code an int}, {@code a list}. */
    public static String describe(Type type) {
        return switch (type) {
            case Type.Simple simple ->
                switch (simple) {
                    case INT -> "an int";
                    case BIGINT -> "a whole number";
                    case BYTES -> "bytes";
                    case UUID -> "a UUID";
                    default -> "a " + simple.name().toLowerCase(Locale.ROOT);
                };
            case Type.Decimal decimal -> "a decimal";
            case Type.Symbols symbols -> "one of " + symbols.symbols();
            case Type.ListOf list -> "a list";
            case Type.MapOf map -> "a map";
            case Schema schema -> "a record";
            case Type.OneOf none when none.options().isEmpty() -> "within the depth that a recursive schema allows";
            case Type.OneOf choice ->
                choice.options().stream().map(Types::describe).distinct().collect(Collectors.joining(" or "));
        };
    }

    private static Field changed(Field field, Type type, boolean nullable) {
        return new Field(field.name(), type, nullable || field.nullable(), field.defaultValue(), field.aliases());
    }

    private static List<Type> options(Type type) {
        return type instanceof Type.OneOf choice ? choice.options() : List.of(type);
    }

    private static void absorb(List<Type> options, Type added) {
        for (int i = 0; i < options.size(); i++) {
            Type wider = wider(options.get(i), added);
            if (wider != null) {
                options.set(i, wider);
                return;
            }
        }
        options.add(added);
    }

    private static @Nullable Type wider(Type first, Type second) {
        if (first.equals(second)) return first;
        for (List<Type> ladder : List.of(WHOLE, FLOATING)) {
            if (ladder.contains(first) && ladder.contains(second)) {
                return ladder.get(Math.max(ladder.indexOf(first), ladder.indexOf(second)));
            }
        }
        if (first instanceof Type.Decimal a && second instanceof Type.Decimal b) {
            return decimal(
                    Math.max(a.precision() - a.scale(), b.precision() - b.scale()), Math.max(a.scale(), b.scale()));
        }
        if (first instanceof Type.ListOf a && second instanceof Type.ListOf b) {
            return new Type.ListOf(merge(a.element(), b.element()), a.nullableElements() || b.nullableElements());
        }
        if (first instanceof Type.MapOf a && second instanceof Type.MapOf b) {
            return new Type.MapOf(merge(a.value(), b.value()), a.nullableValues() || b.nullableValues());
        }
        return first instanceof Schema a && second instanceof Schema b ? merge(a, b) : null;
    }
}
