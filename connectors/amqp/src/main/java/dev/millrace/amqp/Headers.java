package dev.millrace.amqp;

import com.rabbitmq.client.LongString;
import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.SettingException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A message's headers as text, and back. */
final class Headers {
    private Headers() {}

    /** With Java's own types in place of the client's, and bytes in Base64. */
    static Map<String, @Nullable Object> plain(@Nullable Map<?, ?> headers) {
        var plain = new LinkedHashMap<String, @Nullable Object>();
        if (headers != null) headers.forEach((name, value) -> plain.put(name.toString(), plainValue(value)));
        return plain;
    }

    private static @Nullable Object plainValue(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case LongString text -> text.toString();
            case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
            case Map<?, ?> table -> plain(table);
            case List<?> list -> list.stream().map(Headers::plainValue).toList();
            default -> value;
        };
    }

    static String json(Map<String, @Nullable Object> headers) {
        return JsonMapper.shared().writeValueAsString(headers);
    }

    static String join(Map<String, @Nullable Object> headers, String separator) {
        return headers.entrySet().stream()
                .map(header -> header.getValue() == null ? header.getKey() : header.getKey() + "=" + header.getValue())
                .collect(Collectors.joining(separator));
    }

    /** Undoes {@link #join}, with or without braces around the whole. */
    static Map<String, @Nullable Object> split(String text, String separator) {
        boolean braced = text.startsWith("{") && text.endsWith("}");
        var headers = new LinkedHashMap<String, @Nullable Object>();
        for (String entry :
                (braced ? text.substring(1, text.length() - 1) : text).split(Pattern.quote(separator), -1)) {
            if (entry.isBlank()) continue;
            String[] parts = entry.split("=", 2);
            if (parts[0].isBlank()) {
                throw new BadDataException(
                        "the attribute \"%s\" has a header with no name. Write it as name=value%sname=value."
                                .formatted(ConsumeAMQP.HEADERS, separator));
            }
            headers.put(parts[0].strip(), parts.length == 1 ? null : parts[1].strip());
        }
        return headers;
    }

    static void checkSeparator(String separator) {
        if (separator.length() != 1) {
            throw new SettingException(
                    "Header Separator", "\"" + separator + "\" is not one character. Give one, such as a comma.");
        }
    }
}
