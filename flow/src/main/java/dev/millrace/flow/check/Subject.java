package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Severity;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.text.Conversion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element of a flow as messages name it, with the list that its problems go to. */
record Subject(@Nullable String id, String name, Location location, List<Problem> problems) {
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
        var conversion = new Conversion(option.type(), 0, Long.MAX_VALUE);
        try {
            return option.type().cast(conversion.apply(options.text(option)));
        } catch (BadDataException e) {
            error(option.name(), String.valueOf(e.getMessage()));
            return option.type().cast(conversion.apply(option.defaultText()));
        }
    }
}
