package dev.millrace.script.nifi;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script's {@code log}. Warnings and errors are bulletins too. */
public final class ScriptLog {
    private final Context context;

    public ScriptLog(Context context) {
        this.context = context;
    }

    public void trace(@Nullable Object message, @Nullable Object... arguments) {
        debug(message, arguments);
    }

    public void debug(@Nullable Object message, @Nullable Object... arguments) {
        if (isDebugEnabled()) context.log(Severity.DEBUG, format(message, arguments));
    }

    public void info(@Nullable Object message, @Nullable Object... arguments) {
        context.log(Severity.INFO, format(message, arguments));
    }

    public void warn(@Nullable Object message, @Nullable Object... arguments) {
        context.report(Severity.WARN, format(message, arguments));
    }

    public void error(@Nullable Object message, @Nullable Object... arguments) {
        context.report(Severity.ERROR, format(message, arguments));
    }

    public boolean isTraceEnabled() {
        return isDebugEnabled();
    }

    public boolean isDebugEnabled() {
        return context.logs(Severity.DEBUG);
    }

    public boolean isInfoEnabled() {
        return true;
    }

    /** Arguments take the places of {@code {}}, and those left over, such as an exception, follow. */
    private static String format(@Nullable Object message, @Nullable Object @Nullable [] arguments) {
        var text = new StringBuilder(String.valueOf(message));
        int from = 0;
        for (Object argument : Stream.of(arguments == null ? new Object[0] : arguments)
                .flatMap(
                        each -> each instanceof Object[] several ? Stream.of(several) : Stream.of(String.valueOf(each)))
                .toList()) {
            int place = text.indexOf("{}", from);
            String value = String.valueOf(argument);
            if (place < 0) text.append(": ").append(value);
            else text.replace(place, place + 2, value);
            from = place < 0 ? text.length() : place + value.length();
        }
        return text.toString();
    }
}
