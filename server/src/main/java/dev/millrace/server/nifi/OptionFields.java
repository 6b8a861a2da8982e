package dev.millrace.server.nifi;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.server.flow.ElementKind;
import dev.millrace.server.flow.ElementView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The framework's options as fields of NiFi's objects. Millrace's own go by their keys in a flow definition. */
final class OptionFields {
    /** Where the REST API differs from a flow definition. */
    private static final Map<Option<?>, String> RENAMED = Map.of(
            Connection.BALANCING_ATTRIBUTE, "loadBalancePartitionAttribute",
            Group.CONCURRENCY, "flowfileConcurrency",
            Group.OUTBOUND, "flowfileOutboundPolicy");

    private OptionFields() {}

    static Dto of(ElementView element) {
        var fields = new Dto();
        for (Option<?> option : options(element.kind()))
            fields.with(
                    field(option), value(option, element.options().getOrDefault(option.name(), option.defaultText())));
        return fields;
    }

    /** By the options' names. */
    static Map<String, String> in(Sent fields, ElementKind kind) {
        var given = new LinkedHashMap<String, String>();
        for (Option<?> option : options(kind)) {
            String text = fields.get(field(option)).text();
            if (text != null) given.put(option.name(), text);
        }
        return given;
    }

    private static List<Option<?>> options(ElementKind kind) {
        return kind.options().stream()
                .filter(option -> !option.equals(Option.STATE))
                .toList();
    }

    private static String field(Option<?> option) {
        return RENAMED.getOrDefault(option, option.nifiKey());
    }

    /** Null for text that does not fit the field's type, on which a client would give up the whole answer. */
    private static @Nullable Object value(Option<?> option, String text) {
        Class<?> type = option.type();
        if (type == Boolean.class) return text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
        if (type == Integer.class || type == Long.class) return text.matches("-?\\d{1,18}") ? Long.valueOf(text) : null;
        boolean isStray = type.isEnum()
                && Stream.of(type.getEnumConstants())
                        .noneMatch(choice -> choice.toString().equals(text));
        return isStray || text.isEmpty() ? null : text;
    }
}
