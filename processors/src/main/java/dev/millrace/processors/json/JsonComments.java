package dev.millrace.processors.json;

import dev.millrace.api.Bytes;
import java.util.Arrays;

/** Jolt's JSON may have comments, as Java has them. */
final class JsonComments {
    private JsonComments() {}

    /** The text with spaces in place of its comments, so that lines and columns stay; the same object if it has none. */
    static Bytes blanked(Bytes json) {
        byte[] bytes = json.array();
        int end = json.offset() + json.length();
        byte[] copy = null;
        for (int at = json.offset(); at < end - 1; at++) {
            if (bytes[at] == '"') {
                for (at++; at < end && bytes[at] != '"'; at++) if (bytes[at] == '\\') at++;
            } else if (bytes[at] == '/') {
                int last = lastOfComment(bytes, at, end);
                if (last < 0) break;
                if (copy == null) copy = Arrays.copyOfRange(bytes, json.offset(), end);
                for (int i = at; i <= last; i++) if (bytes[i] != '\n') copy[i - json.offset()] = ' ';
                at = last;
            }
        }
        return copy == null ? json : Bytes.of(copy);
    }

    /** -1 if the slash starts no comment, or one that is never closed. */
    private static int lastOfComment(byte[] bytes, int slash, int end) {
        boolean toLineEnd = bytes[slash + 1] == '/';
        if (!toLineEnd && bytes[slash + 1] != '*') return -1;
        for (int at = slash + 2; at < end; at++) {
            boolean closes = toLineEnd
                    ? bytes[at] == '\n' || bytes[at] == '\r'
                    : at > slash + 2 && bytes[at] == '/' && bytes[at - 1] == '*';
            if (closes) return at;
        }
        return toLineEnd ? end - 1 : -1;
    }
}
