package dev.millrace.api.record;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists, maps and records as JSON text, for attributes, cells and messages. */
final class ContainerText {
    private final StringBuilder text = new StringBuilder();

    private ContainerText() {}

    static String of(Object container) {
        var printer = new ContainerText();
        printer.append(container);
        return printer.text.toString();
    }

    private void append(@Nullable Object value) {
        Map<?, ?> entries = value == null ? null : Values.entries(value);
        String separator = "";
        if (entries != null) {
            text.append('{');
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                text.append(separator);
                quote(String.valueOf(entry.getKey()));
                text.append(':');
                append(entry.getValue());
                separator = ",";
            }
            text.append('}');
        } else if (value instanceof List<?> list) {
            text.append('[');
            for (Object element : list) {
                text.append(separator);
                append(element);
                separator = ",";
            }
            text.append(']');
        } else if (value == null) {
            text.append("null");
        } else if (value instanceof Number || value instanceof Boolean) {
            text.append(Values.text(value));
        } else {
            quote(Values.text(value));
        }
    }

    private void quote(String string) {
        text.append('"');
        for (int i = 0; i < string.length(); i++) {
            char c = string.charAt(i);
            switch (c) {
                case '"', '\\' -> text.append('\\').append(c);
                case '\n' -> text.append("\\n");
                case '\r' -> text.append("\\r");
                case '\t' -> text.append("\\t");
                default -> text.append(c < ' ' ? "\\u%04X".formatted((int) c) : String.valueOf(c));
            }
        }
        text.append('"');
    }
}
