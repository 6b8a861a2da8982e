package dev.millrace.server.catalog;

import dev.millrace.api.Service;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.flow.catalog.Setting;
import java.lang.invoke.MethodType;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a setting's text is, so that a form can choose an editor. */
public enum ValueKind {
    TEXT,
    /** Text that usually has several lines. */
    LONG_TEXT,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    CHOICE,
    SERVICE,
    DURATION,
    SIZE,
    /** A duration, or a cron expression. */
    SCHEDULE,
    /** An expression that gives true or false. */
    CONDITION,
    RECORD_PATH,
    JSON_PATH,
    REGEX,
    SQL,
    /** An Avro schema. */
    SCHEMA,
    JSON,
    SCRIPT,
    PATH,
    CHARSET;

    private static final Map<Class<?>, ValueKind> BY_TYPE = Map.of(
            Boolean.class,
            BOOLEAN,
            Integer.class,
            INTEGER,
            Long.class,
            INTEGER,
            Double.class,
            DECIMAL,
            Duration.class,
            DURATION,
            DataSize.class,
            SIZE,
            RecordPath.class,
            RECORD_PATH,
            Pattern.class,
            REGEX,
            Path.class,
            PATH,
            Charset.class,
            CHARSET);

    /** Languages that components take as text go by the names of the component and the property, the first that fits. */
    private static final List<Map.Entry<Pattern, ValueKind>> BY_NAME = List.of(
            named(
                    "QueryRecord: Dynamic|.*: (SQL .*(Query|Statement)|.*Processing SQL|(Custom|Validation) Query|.*WHERE Clause)",
                    SQL),
            named(".*: Schema Text|AvroSchemaRegistry: Dynamic", SCHEMA),
            named("EvaluateJsonPath: Dynamic|.*: JsonPath.*", JSON_PATH),
            named("ExtractText: Dynamic|.*: .*Regular Expression", REGEX),
            named(".*: .*(Jolt Specification|JSON Schema)", JSON),
            named(".*: Script Body", SCRIPT),
            named(".*: (Custom Text|Replacement Value|Message|Advanced|Grok Expressions?)", LONG_TEXT));

    static ValueKind of(Setting setting, String component) {
        if (setting.isCondition()) return CONDITION;
        ValueKind kind = of(setting.type());
        if (kind != TEXT) return kind;
        String name = component + ": " + (setting.is(Dynamic.class) ? "Dynamic" : setting.name());
        return BY_NAME.stream()
                .filter(each -> each.getKey().matcher(name).matches())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(TEXT);
    }

    static ValueKind of(Class<?> type) {
        if (type.isEnum()) return CHOICE;
        if (Service.class.isAssignableFrom(type)) return SERVICE;
        return BY_TYPE.getOrDefault(MethodType.methodType(type).wrap().returnType(), TEXT);
    }

    private static Map.Entry<Pattern, ValueKind> named(String pattern, ValueKind kind) {
        return Map.entry(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), kind);
    }
}
