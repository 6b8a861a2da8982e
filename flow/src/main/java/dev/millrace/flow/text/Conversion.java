package dev.millrace.flow.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Route;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.setting.Durations;
import dev.millrace.api.setting.Secret;
import dev.millrace.expression.path.RecordPaths;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a setting's text into its type: any plain one that {@link Property} lists. Text that does not fit throws
 * {@link BadDataException}, with a message for the flow's author. Any thread may use it.
 */
public final class Conversion implements Function<String, Object> {
    private static final Set<Class<?>> BUILT_IN = Set.of(
            String.class,
            Secret.class,
            Boolean.class,
            Integer.class,
            Long.class,
            Double.class,
            Duration.class,
            Pattern.class,
            Charset.class,
            Path.class,
            Route.class,
            RecordPath.class);

    private final Class<?> type;
    private final long min;
    private final long max;
    private final @Nullable Choices choices;
    private final @Nullable Method parse;

    /** The bounds apply to numbers. */
    public Conversion(Class<?> type, long min, long max) {
        this.type = MethodType.methodType(type).wrap().returnType();
        this.min = this.type == Integer.class ? Math.max(min, Integer.MIN_VALUE) : min;
        this.max = this.type == Integer.class ? Math.min(max, Integer.MAX_VALUE) : max;
        this.choices = type.isEnum() ? Choices.of(type) : null;
        this.parse = type.isEnum() || BUILT_IN.contains(this.type) ? null : parseMethod(type);
    }

    @Override
    public Object apply(String text) {
        if (choices != null) return choices.parse(text);
        if (parse != null) return invoke(parse, text);
        if (type == Secret.class) return new Secret(text);
        if (type == Boolean.class) return bool(text);
        if (type == Integer.class) return (int) whole(text);
        if (type == Long.class) return whole(text);
        if (type == Double.class) return decimal(text);
        if (type == Duration.class) return Durations.parse(text);
        if (type == Pattern.class) return pattern(text);
        if (type == Charset.class) return charset(text);
        if (type == Path.class) return path(text);
        if (type == Route.class) return new Route(text);
        if (type == RecordPath.class) return RecordPaths.compile(text);
        return text;
    }

    private static boolean bool(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw refusal(text, "is neither true nor false.");
        };
    }

    private long whole(String text) {
        try {
            long number = Long.parseLong(text.strip());
            if (number < min || number > max) throw outOfRange(text, number < min);
            return number;
        } catch (NumberFormatException e) {
            throw refusal(text, "is not a whole number of up to 64 bits. Write digits only, such as 1000.");
        }
    }

    private double decimal(String text) {
        try {
            double number = new BigDecimal(text.strip()).doubleValue();
            if (number < (double) min || number > (double) max) throw outOfRange(text, number < (double) min);
            return number;
        } catch (NumberFormatException e) {
            throw refusal(text, "is not a number. Write one such as 0.5.");
        }
    }

    private BadDataException outOfRange(String text, boolean below) {
        return refusal(
                text, below ? "is too small. The least is " + min + "." : "is too large. The most is " + max + ".");
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new SyntaxException(
                    "this is not a regular expression: " + e.getDescription(),
                    text,
                    e.getIndex(),
                    1,
                    "To match one of ()[]{}.*+?^$|\\ itself, put \\ before it.");
        }
    }

    private static Charset charset(String text) {
        try {
            return Charset.forName(text.strip());
        } catch (IllegalArgumentException e) {
            throw refusal(text, "is not a known character set. Use a name such as UTF-8 or ISO-8859-1.");
        }
    }

    private static Path path(String text) {
        if (text.isBlank()) throw new BadDataException("the path is empty. For the working folder, write a dot.");
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw refusal(text, "is not a path: " + e.getReason() + ".");
        }
    }

    private static Method parseMethod(Class<?> type) {
        try {
            Method method = type.getMethod("parse", String.class);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(type.getName() + " needs a public static parse(String) to be a setting", e);
        }
    }

    private static Object invoke(Method parse, String text) {
        try {
            return requireNonNull(parse.invoke(null, text), "parse gave null");
        } catch (InvocationTargetException e) {
            throw switch (requireNonNull(e.getCause())) {
                case BadDataException bad -> bad;
                case IllegalArgumentException bad -> new BadDataException(String.valueOf(bad.getMessage()), bad);
                case Throwable bug -> new IllegalStateException(parse + " failed with " + bug, bug);
            };
        } catch (IllegalAccessException e) {
            throw new LinkageError(parse + " was made accessible", e);
        }
    }

    private static BadDataException refusal(String text, String why) {
        return new BadDataException("\"" + text + "\" " + why);
    }
}
