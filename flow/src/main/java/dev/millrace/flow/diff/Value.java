package dev.millrace.flow.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.DataSize;
import dev.millrace.flow.check.Secrets;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.text.Conversion;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One setting, ready to be compared.
 *
 * @param meaning the same for all spellings of a value
 * @param service what it refers to, which is compared in place of its text
 */
record Value(
        String written,
        String meaning,
        boolean secret,
        boolean isDefault,
        @Nullable Item service) {
    private static final Set<Class<?>> SPELT_MANY_WAYS = Set.of(
            Boolean.class,
            Integer.class,
            Long.class,
            Double.class,
            boolean.class,
            int.class,
            long.class,
            double.class,
            Duration.class,
            DataSize.class,
            Charset.class,
            Path.class);
    private static final Pattern TIME_KEY =
            Pattern.compile("(?i)time|period|duration|interval|schedule|expir|wait|\\bage\\b");
    private static final Pattern SIZE_KEY = Pattern.compile("(?i)size|length");

    static Value text(String text) {
        return of(text, String.class, null);
    }

    static Value of(String text, Class<?> type, @Nullable String defaultText) {
        String meaning = meaning(text, type);
        return new Value(
                text,
                meaning,
                Secrets.isEmbeddedIn(text),
                defaultText != null && meaning.equals(meaning(defaultText, type)),
                null);
    }

    /** Where nothing declares a type, the name can still say that it is a time or a size. */
    static Class<?> typeSuggestedBy(String name) {
        if (TIME_KEY.matcher(name).find()) return Duration.class;
        return SIZE_KEY.matcher(name).find() ? DataSize.class : String.class;
    }

    static Value of(Item service) {
        return new Value(service.element().name(), "", false, false, service);
    }

    Value secretIf(boolean sensitive) {
        return sensitive ? new Value(written, meaning, true, isDefault, service) : this;
    }

    String key() {
        return service == null ? meaning : service.tag();
    }

    /** A line or more for each setting that differs. */
    static List<String> differences(Map<String, Value> before, Map<String, Value> after) {
        var names = new LinkedHashSet<>(after.keySet());
        names.addAll(before.keySet());
        var lines = new ArrayList<String>();
        for (String name : names)
            difference(before.get(name), after.get(name)).ifPresent(text -> lines.add(name + ":" + text));
        return lines;
    }

    /** The settings of something new that are not at their defaults. */
    static List<String> listing(Map<String, Value> settings) {
        var lines = new ArrayList<String>();
        settings.forEach((name, value) -> {
            if (value.isDefault) return;
            if (value.secret) lines.add(name + ": set");
            else lines.add(name + ":" + (isLong(value) ? lineDiff(null, value) : " " + show(value)));
        });
        return lines;
    }

    private static Optional<String> difference(@Nullable Value before, @Nullable Value after) {
        if (before != null && after != null && before.isSameAs(after)) return Optional.empty();
        if ((before != null && before.secret) || (after != null && after.secret)) return Optional.of(" changed");
        return Optional.of(
                isLong(before) || isLong(after) ? lineDiff(before, after) : " " + show(before) + " -> " + show(after));
    }

    private boolean isSameAs(Value other) {
        if (key().equals(other.key())) return true;
        if (service == null || other.service == null) return false;
        // It does not matter which of two services that are alike in every way is used.
        return written.equals(other.written)
                && service.type().equals(other.service.type())
                && Matching.content(service).equals(Matching.content(other.service));
    }

    private static boolean isLong(@Nullable Value value) {
        return value != null && value.written.strip().contains("\n");
    }

    private static String show(@Nullable Value value) {
        if (value == null) return "unset";
        return "\"" + visible(value.written).replace("\n", "\\n") + "\"" + (value.isDefault ? " (default)" : "");
    }

    private static String lineDiff(@Nullable Value before, @Nullable Value after) {
        List<String> old = lines(before);
        return UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, lines(after)), 2).stream()
                .skip(2)
                .map(line -> "\n  " + line)
                .collect(Collectors.joining());
    }

    private static List<String> lines(@Nullable Value value) {
        return value == null ? List.of() : List.of(visible(value.written).split("\n", -1));
    }

    private static String visible(String text) {
        return text.replace("\r", "\\r");
    }

    private static String meaning(String text, Class<?> type) {
        if (!type.isEnum() && !SPELT_MANY_WAYS.contains(type)) return text;
        try {
            return switch (new Conversion(type, Long.MIN_VALUE, Long.MAX_VALUE).apply(text)) {
                case DataSize size -> size.bytes() + " B";
                case Path path -> text.contains("{") ? text : path.toString();
                // Whether it was running when it was exported says nothing about the flow.
                case Option.State state -> state == Option.State.DISABLED ? state.name() : Option.State.ENABLED.name();
                case Enum<?> constant -> constant.name();
                case Object other -> other.toString();
            };
        } catch (BadDataException referenceOrMistake) {
            return text;
        }
    }
}
