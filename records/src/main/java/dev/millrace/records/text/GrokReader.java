package dev.millrace.records.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.records.SchemaAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines of UTF-8 text, such as a log, as records, with Grok expressions. A Java stack trace goes into the field
 * {@code stackTrace} of the record before it, and each record's text into {@code _raw}.
 */
@Component(nifi = "org.apache.nifi.grok.GrokReader", bundle = "nifi-record-serialization-services-nar")
public final class GrokReader implements RecordReader {
    private static final String EXPRESSIONS = "Grok Expressions";

    /**
     * @param strategy Where the schema comes from.
     * @param patterns More patterns, each a name and a regular expression on a line; or the path of a file of them.
     * @param expressions One on each line, of which the first that matches counts; or the path of a file of them.
     * @param unmatched What becomes of a line that no expression matches.
     */
    public record Settings(
            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("STRINGS")
            Strategy strategy,

            @Include SchemaAccess.Settings access,

            @Property(value = "Grok Patterns", nifi23 = "Grok Pattern File", environment = true) @Nullable
            String patterns,

            @Property(value = EXPRESSIONS, nifi23 = "Grok Expression")
            String expressions,

            @Property(value = "No Match Behavior", nifi23 = "no-match-behavior") @Default("APPEND")
            Unmatched unmatched) {}

    public enum Strategy {
        /** Each field of the expressions is a string. */
        @Choice(value = "string-fields-from-grok-expression", label = "Use String Fields From Grok Expression")
        STRINGS,
        /** The registry's schema of the name in Schema Name. */
        @Choice(value = "schema-name", label = "Use 'Schema Name' Property")
        SCHEMA_NAME,
        /** The schema in Schema Text. */
        @Choice(value = "schema-text-property", label = "Use 'Schema Text' Property")
        SCHEMA_TEXT,
        /** The registry's schema that the Schema Reference Reader finds named in the data or its attributes. */
        @Choice(value = "schema-reference-reader", label = "Schema Reference Reader")
        REFERENCE
    }

    public enum Unmatched {
        /** It is added to the last field of the record before it. */
        @Choice(value = "append-to-previous-message", label = "Append to Previous Message")
        APPEND,
        /** It is left out. */
        @Choice(value = "skip-line", label = "Skip Line")
        SKIP,
        /** It makes a record that has only {@code _raw}. */
        @Choice(value = "raw-line", label = "Raw Line")
        RAW
    }

    private record Compiled(List<GrokExpression> expressions, Schema strings) {}

    private final Settings settings;
    private final SchemaAccess access;
    private final String patterns;
    private @Nullable Compiled compiled;

    public GrokReader(Settings settings) {
        this.settings = settings;
        access = new SchemaAccess(settings.strategy(), settings.access());
        patterns = Objects.requireNonNullElse(settings.patterns(), "");
        if (!isPath(patterns) && !isPath(settings.expressions())) compiled = compile(patterns, settings.expressions());
    }

    @Override
    public void start(Context context) throws IOException {
        if (compiled == null) compiled = compile(load(patterns), load(settings.expressions()));
    }

    private static boolean isPath(String setting) {
        return setting.strip().matches("(?:[A-Za-z]:)?[\\w./\\\\-]+|/[\\w./ -]+");
    }

    private static String load(String setting) throws IOException {
        return isPath(setting) ? Files.readString(Path.of(setting.strip())) : setting;
    }

    private static Compiled compile(String patterns, String text) {
        List<GrokExpression> expressions;
        try {
            Map<String, String> definitions = GrokExpression.definitions(patterns);
            expressions = text.lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> GrokExpression.compile(line, definitions))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new SettingException(EXPRESSIONS, e.getMessage() + ". Correct it, or the \"Grok Patterns\".");
        }
        Stream<String> named = expressions.stream()
                .flatMap(each -> each.captures().stream())
                .filter(capture -> !capture.nested())
                .map(GrokExpression.Capture::field);
        List<Field> fields = Stream.concat(named, Stream.of(GrokRecords.STACK_TRACE, GrokRecords.RAW))
                .distinct()
                .map(name -> Field.optional(name, Type.Simple.STRING))
                .toList();
        return new Compiled(expressions, new Schema(fields));
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        Compiled grok = requireNonNull(compiled);
        SchemaAccess.Found found = access.find(file, file.content());
        return new GrokRecords(
                found.data(),
                grok.expressions(),
                Objects.requireNonNullElse(found.schema(), grok.strings()),
                settings.unmatched());
    }
}
