package dev.millrace.flow.text;

import java.io.StringWriter;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Prints JSON from text, numbers, truth values, null, collections, maps and {@link Node}s. */
public final class JsonText {
    /** Something that is printed as an object. */
    public interface Node {
        Map<String, ? extends @Nullable Object> members();
    }

    private JsonText() {}

    public static String print(Node root) {
        var context = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
            }
        };
        var text = new StringWriter();
        try (JsonGenerator out = new JsonFactory().createGenerator(context, text)) {
            write(root, out);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator out) {
        switch (value) {
            case null -> out.writeNull();
            case Node node -> write(node.members(), out);
            case Map<?, ?> map -> {
                out.writeStartObject();
                map.forEach((key, inner) -> write(inner, out.writeName(String.valueOf(key))));
                out.writeEndObject();
            }
            case Collection<?> items -> {
                out.writeStartArray();
                items.forEach(item -> write(item, out));
                out.writeEndArray();
            }
            case Boolean flag -> out.writeBoolean(flag);
            case Number number -> out.writeNumber(number.toString());
            default -> out.writeString(value.toString());
        }
    }
}
