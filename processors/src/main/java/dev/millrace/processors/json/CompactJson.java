package dev.millrace.processors.json;

import dev.millrace.api.Bytes;
import dev.millrace.records.ByteSink;
import dev.millrace.records.json.JsonScanner;
import dev.millrace.records.json.JsonText;
import java.util.HexFormat;

/** Reshapes JSON that is known to be valid. Numbers keep their spelling. */
public final class CompactJson {
    private CompactJson() {}

    /** The JSON without white space and needless escapes: the same object, if it has none. */
    public static Bytes of(Bytes json) {
        byte[] bytes = json.array();
        int end = json.offset() + json.length();
        int copied = json.offset();
        ByteSink out = null;
        for (int at = copied; at < end; at++) {
            int start = at;
            boolean changes = bytes[at] <= ' ';
            if (bytes[at] == '"') {
                while (bytes[++at] != '"') {
                    if (bytes[at] == '\\') changes |= bytes[++at] == 'u' || bytes[at] == '/';
                }
            }
            if (!changes) continue;
            if (out == null) out = new ByteSink(json.length());
            out.write(bytes, copied, start - copied);
            if (at > start) JsonText.quote(JsonScanner.string(bytes, start, at + 1), out);
            copied = at + 1;
        }
        if (out == null) return json;
        out.write(bytes, copied, end - copied);
        return out.bytes();
    }

    /** The JSON with an escape for each character beyond ASCII, and for each slash if that is asked for. */
    static Bytes inAscii(Bytes json, boolean slashes) {
        String text = json.text();
        if (text.length() == json.length() && !(slashes && text.contains("/"))) return json;
        var out = new ByteSink(json.length() + json.length() / 4);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (slashes && c == '/') out.write('\\');
            if (c < 0x80) out.write(c);
            else JsonText.ascii("\\u" + HexFormat.of().withUpperCase().toHexDigits(c), out);
        }
        return out.bytes();
    }

    /** The JSON with each member on a line of its own, as NiFi's Pretty Print has it. */
    public static Bytes indented(Bytes json) {
        var out = new ByteSink(json.length() + json.length() / 2);
        JsonText.indent(new JsonScanner().reset(json.array(), json.offset(), json.offset() + json.length()), 0, out);
        return out.bytes();
    }
}
