package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Severity;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.text.Conversion;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An element of a flow as messages name it, with the list that its problems go to. */
record Subject(@Nullable String id, String name, Location location, List<Problem> problems) {
    /** By type and text. A large flow asks for each thousands of times. */
    private static final Map<List<?>, Object> DEFAULTS = new ConcurrentHashMap<>();

    /** For what is no element, such as a parameter. */
    Subject(String name, Location location, List<Problem> problems) {
        this(null, name, location, problems);
    }

    void error(String message) {
        report(Severity.ERROR, null, location, message);
    }

    void error(String property, String message) {
        report(Severity.ERROR, property, location, message);
    }

    void warn(String message) {
        report(Severity.WARN, null, location, message);
    }

    void report(Severity severity, @Nullable String property, Location exactly, String message) {
        problems.add(new Problem(severity, exactly.or(location), name, property, message, id));
    }

    /** Converts an option. One that does not convert is reported and gives its default, so that checking can go on. */
    <T> T read(Options options, Option<T> option) {
        try {
            if (options.changed().containsKey(option)) return convert(option, options.text(option));
        } catch (BadDataException e) {
            error(option.name(), String.valueOf(e.getMessage()));
        }
        return option.type()
                .cast(DEFAULTS.computeIfAbsent(
                        List.of(option.type(), option.defaultText()), key -> convert(option, option.defaultText())));
    }

    private static <T> T convert(Option<T> option, String text) {
        return option.type().cast(new Conversion(option.type(), 0, Long.MAX_VALUE).apply(text));
    }
}
