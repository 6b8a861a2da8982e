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
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes each FlowFile's attributes to the log, and its content if asked, and sends it on unchanged. From the step's
 * Bulletin Level up, the entry is a bulletin too.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.LogAttribute",
        routes = {"success: Everything."})
public final class LogAttribute implements Processor {
    private static final int PAYLOAD_LIMIT = 1024 * 1024;
    private static final int RULE_WIDTH = 50;
    private static final int PREFIX_WIDTH = 40;

    /**
     * @param level How much the entries matter.
     * @param payload Whether to log the content too, if it is under 1 MB.
     * @param include Names of the attributes to log, with commas between. All, if unset.
     * @param includePattern Only attributes whose whole name matches this are logged.
     * @param ignore Names of attributes to leave out, with commas between.
     * @param ignorePattern Attributes whose whole name matches this are left out.
     * @param properties Whether to log the entry date, the lineage start date and the size.
     * @param format How an entry is laid out.
     * @param prefix A title for the entries, to tell them from those of other steps.
     * @param charset How the content becomes text.
     */
    public record Settings(
            @Property("Log Level") @Default("INFO") Level level,
            @Property("Log Payload") @Default("false") boolean payload,
            @Property("Attributes to Log") @Nullable String include,

            @Property(value = "Attributes to Log Regular Expression", nifi23 = "attributes-to-log-regex") @Default(".*")
            Pattern includePattern,

            @Property("Attributes to Ignore") @Nullable String ignore,

            @Property(value = "Attributes to Ignore Regular Expression", nifi23 = "attributes-to-ignore-regex")
            @Nullable
            Pattern ignorePattern,

            @Property("Log FlowFile Properties") @Default("true")
            boolean properties,

            @Property("Output Format") @Default("LINE_PER_ATTRIBUTE")
            Format format,

            @Property(value = "Log Prefix", nifi23 = "Log prefix") @Nullable
            Expression<String> prefix,

            @Property(value = "Character Set", nifi23 = "character-set") @Default("UTF-8")
            Expression<Charset> charset) {}

    public enum Level {
        /** The same as debug. */
        @Choice("trace")
        TRACE(Severity.DEBUG),
        /** Detail for finding faults. */
        @Choice("debug")
        DEBUG(Severity.DEBUG),
        /** The ordinary course of things. */
        @Choice("info")
        INFO(Severity.INFO),
        /** Something to look into. */
        @Choice("warn")
        WARN(Severity.WARN),
        /** Something went wrong. */
        @Choice("error")
        ERROR(Severity.ERROR);

        private final Severity severity;

        Level(Severity severity) {
            this.severity = severity;
        }
    }

    public enum Format {
        /** One line for each name and one for each value, between two rules. */
        @Choice("Line per Attribute")
        LINE_PER_ATTRIBUTE,
        /** All names and values on one line. */
        @Choice("Single Line")
        SINGLE_LINE
    }

    private final Settings settings;
    private final Set<String> included;
    private final Set<String> ignored;
    private @Nullable Context context;

    public LogAttribute(Settings settings) {
        this.settings = settings;
        included = names(settings.include());
        ignored = names(settings.ignore());
    }

    private static Set<String> names(@Nullable String list) {
        if (list == null || list.isBlank()) return Set.of();
        return Arrays.stream(list.split(",")).map(String::strip).collect(Collectors.toUnmodifiableSet());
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
    public void process(List<FlowFile> batch, Output out) throws IOException {
        Severity severity = settings.level().severity;
        boolean isSeen = requireNonNull(context).logs(severity);
        for (FlowFile file : batch) {
            if (isSeen) context.log(severity, entry(file));
            out.send(Route.SUCCESS, file);
        }
    }

    private String entry(FlowFile file) throws IOException {
        var entry = new StringBuilder("logging for FlowFile ").append(file.id()).append('\n');
        if (settings.format() == Format.SINGLE_LINE) {
            Map<String, String> all = attributes(file);
            all.putAll(properties(file));
            // A value must not be able to pass for a line of the log.
            entry.append("FlowFile Properties: ")
                    .append(all.toString().replace("\r", "\\r").replace("\n", "\\n"));
        } else {
            String rule = rule(file);
            entry.append(rule);
            if (settings.properties()) appendSection(entry, "FlowFile Properties", properties(file));
            appendSection(entry, "FlowFile Attribute Map Content", attributes(file));
            entry.append('\n').append(rule);
        }
        if (settings.payload()) entry.append('\n').append(payload(file));
        return entry.toString().strip();
    }

    private static void appendSection(StringBuilder entry, String title, Map<String, String> values) {
        entry.append('\n').append(title);
        values.forEach((name, value) -> entry.append("\nKey: '" + name + "'\n\tValue: '" + value + "'"));
    }

    private Map<String, String> attributes(FlowFile file) {
        var attributes = new TreeMap<>(file.attributes());
        attributes.keySet().removeIf(name -> !isLogged(name));
        return attributes;
    }

    private boolean isLogged(String name) {
        Pattern ignorePattern = settings.ignorePattern();
        if (ignored.contains(name)
                || (ignorePattern != null && ignorePattern.matcher(name).matches())) return false;
        return (included.isEmpty() || included.contains(name))
                && settings.includePattern().matcher(name).matches();
    }

    private Map<String, String> properties(FlowFile file) {
        var properties = new LinkedHashMap<String, String>();
        if (settings.properties()) {
            properties.put(
                    "entryDate",
                    Instant.ofEpochMilli(file.lineage().entryDate()).toString());
            properties.put(
                    "lineageStartDate",
                    Instant.ofEpochMilli(file.lineage().startDate()).toString());
            properties.put("fileSize", Long.toString(file.content().size()));
        }
        return properties;
    }

    /** A line of dashes with the prefix in its middle. */
    private String rule(FlowFile file) {
        Expression<String> prefix = settings.prefix();
        String title = prefix == null ? "" : prefix.evaluate(file).strip();
        if (title.length() > PREFIX_WIDTH) title = title.substring(0, PREFIX_WIDTH - 3) + "...";
        int dashes = RULE_WIDTH - title.length();
        return "-".repeat(dashes / 2) + title + "-".repeat(dashes - dashes / 2);
    }

    private String payload(FlowFile file) throws IOException {
        if (file.content().size() >= PAYLOAD_LIMIT) return "The content is left out, since it is 1 MB or more.";
        return new String(file.content().bytes().toArray(), settings.charset().evaluate(file));
    }
}
