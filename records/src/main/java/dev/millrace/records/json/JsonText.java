package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import dev.millrace.records.ByteSink;
import org.jspecify.annotations.Nullable;

/** Writes JSON's strings, and reshapes JSON that is known to be valid. */
public final class JsonText {
    private JsonText() {}

    public static byte[] quoted(String text) {
        var out = new ByteSink(text.length() + 2);
        quote(text, out);
        return out.bytes().toArray();
    }

    public static void quote(String text, ByteSink out) {
        byte[] encoded = text.getBytes(UTF_8);
        out.write('"');
        out.write(ByteWords.mayNeedEscapes(encoded) ? escape(text).getBytes(UTF_8) : encoded);
        out.write('"');
    }

    public static void ascii(String text, ByteSink out) {
        out.write(text.getBytes(UTF_8));
    }

    /** A value's text without its white space. */
    static String compact(byte[] bytes, int from, int to) {
        var out = new ByteSink(to - from);
        copy(new JsonScanner().reset(bytes, from, to), null, true, out);
        return out.bytes().text();
    }

    /** Copies a value without white space and without the fields that its type, if it has one, lacks. */
    static void copy(JsonScanner in, @Nullable Type type, boolean keepExponents, ByteSink out) {
        int first = in.peek();
        int from = in.position();
        if (first == '{') {
            copyObject(in, type, keepExponents, out);
        } else if (first == '[') {
            out.write('[');
            int start = out.size();
            for (boolean more = in.enter(']'); more; more = in.next(']')) {
                if (out.size() > start) out.write(',');
                copy(in, type instanceof Type.ListOf list ? list.element() : null, keepExponents, out);
            }
            out.write(']');
        } else {
            int roughness = in.roughness();
            in.skipValue();
            if (keepExponents || in.roughness() == roughness) out.write(in.bytes(), from, in.position() - from);
            else ascii(plain(JsonScanner.token(in.bytes(), from, in.position())), out);
        }
    }

    /** A number without its exponent; one that was not an integer's text does not become one. */
    static String plain(String number) {
        String text = Values.text(Values.convert(number, Types.decimal(1, 0)));
        return text.indexOf('.') < 0 ? text + ".0" : text;
    }

    /** Copies compact JSON with each field on a line of its own, indented by two spaces for each object around it. */
    public static void indent(JsonScanner in, int depth, ByteSink out) {
        int first = in.peek();
        int from = in.position();
        if (first != '{' && first != '[') {
            in.skipValue();
            out.write(in.bytes(), from, in.position() - from);
            return;
        }
        char closing = first == '{' ? '}' : ']';
        out.write(first);
        int start = out.size();
        for (boolean more = in.enter(closing); more; more = in.next(closing)) {
            if (out.size() > start) out.write(',');
            ascii(first == '{' ? newLine(depth + 1) : " ", out);
            if (first == '{') {
                quote(in.key(), out);
                ascii(" : ", out);
            }
            indent(in, first == '{' ? depth + 1 : depth, out);
        }
        ascii(first == '{' && out.size() > start ? newLine(depth) : " ", out);
        out.write(closing);
    }

    private static void copyObject(JsonScanner in, @Nullable Type type, boolean keepExponents, ByteSink out) {
        out.write('{');
        int start = out.size();
        for (boolean more = in.enter('}'); more; more = in.next('}')) {
            String key = in.key();
            Type inner = type instanceof Type.MapOf map ? map.value() : null;
            if (type instanceof Schema schema) {
                int index = schema.indexOf(key);
                if (index < 0) {
                    in.skipValue();
                    continue;
                }
                inner = schema.fields().get(index).type();
            }
            if (out.size() > start) out.write(',');
            quote(key, out);
            out.write(':');
            copy(in, inner, keepExponents, out);
        }
        out.write('}');
    }

    private static String newLine(int depth) {
        return "\n" + "  ".repeat(depth);
    }

    private static boolean isPlain(char c) {
        return c >= ' ' && c != '"' && c != '\\' && !Character.isSurrogate(c);
    }

    private static String escape(String text) {
        int plain = 0;
        while (plain < text.length() && isPlain(text.charAt(plain))) plain++;
        if (plain == text.length()) return text;
        var escaped = new StringBuilder(text.length() + 16).append(text, 0, plain);
        for (int i = plain, c; i < text.length(); i += Character.charCount(c)) {
            c = text.codePointAt(i);
            int brief = JsonScanner.ESCAPED.indexOf(c);
            if (!Character.isBmpCodePoint(c) || isPlain((char) c)) escaped.appendCodePoint(c);
            else if (brief >= 0) escaped.append('\\').append(JsonScanner.ESCAPES.charAt(brief));
            else escaped.append("\\u%04X".formatted(c));
        }
        return escaped.toString();
    }
}
