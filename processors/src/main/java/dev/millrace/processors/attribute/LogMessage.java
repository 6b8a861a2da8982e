package dev.millrace.processors.attribute;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a message to the log for each FlowFile, and sends it on unchanged. From the step's Bulletin Level up, the message is a bulletin too. */
@Component(
        nifi = "org.apache.nifi.processors.standard.LogMessage",
        routes = {"success: Everything."})
public final class LogMessage implements Processor {
    /**
     * @param level How much the message matters: trace, debug, info, warn or error. Anything else counts as info.
     * @param prefix Text to put before the message, to tell it from those of other steps.
     * @param message What to log.
     */
    public record Settings(
            @Property(value = "Log Level", nifi23 = "log-level") @Default("info")
            Expression<String> level,

            @Property(value = "Log Prefix", nifi23 = "log-prefix") @Default("")
            Expression<String> prefix,

            @Property(value = "Log Message", nifi23 = "log-message") @Default("")
            Expression<String> message) {}

    private final Settings settings;
    private @Nullable Context context;

    public LogMessage(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) {
            String message =
                    settings.prefix().evaluate(file) + settings.message().evaluate(file);
            Severity severity = severity(settings.level().evaluate(file));
            requireNonNull(context).log(severity, message);
            out.send(Route.SUCCESS, file);
        }
    }

    private static Severity severity(String level) {
        return switch (level.strip().toLowerCase(Locale.ROOT)) {
            case "trace", "debug" -> Severity.DEBUG;
            case "warn" -> Severity.WARN;
            case "error" -> Severity.ERROR;
            default -> Severity.INFO;
        };
    }
}
