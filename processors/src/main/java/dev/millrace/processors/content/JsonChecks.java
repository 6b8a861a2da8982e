package dev.millrace.processors.content;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.setting.DataSize;
import dev.millrace.records.json.JsonErrors;
import dev.millrace.records.json.JsonScanner;
import java.io.IOException;

/** What the steps that read JSON content refuse, besides bad syntax. */
public final class JsonChecks {
    /** A tree takes several times the room of its text. */
    private static final int HEAP_PER_TREE_BYTE = 24;

    private JsonChecks() {}

    public static BadDataException empty() {
        return new BadDataException("The content is empty, so it is not JSON. Check its source.");
    }

    /** Jayway's functions and filters answer values of the wrong kind with all kinds of exceptions. */
    public static BadDataException inapplicable(String path, RuntimeException cause) {
        return new BadDataException(path + " cannot be applied to this JSON: " + cause.getMessage() + ".", cause);
    }

    public static void checkFitsAsTree(long size) {
        if (size > Runtime.getRuntime().maxMemory() / HEAP_PER_TREE_BYTE) {
            throw new BadDataException("The JSON, " + new DataSize(size)
                    + ", is too large to hold as a tree. Split it first, or give Millrace a larger heap.");
        }
    }

    /** Enforces Max String Length on valid JSON that stands at an offset in a document. */
    public static void checkStrings(Content document, long offset, Bytes json, long maxLength) throws IOException {
        if (json.length() <= maxLength) return;
        var scanner = new JsonScanner();
        byte[] bytes = json.array();
        int end = json.offset() + json.length();
        for (int at = json.offset(); at < end; at++) {
            if (bytes[at] != '"') continue;
            int length = scanner.reset(bytes, at, end).string().length();
            int after = scanner.position();
            if (length > maxLength && scanner.peek() != ':') {
                throw new BadDataException("%s: the string here has %d characters. Raise \"Max String Length\"."
                        .formatted(JsonErrors.place(document, offset + at - json.offset()), length));
            }
            at = after - 1;
        }
    }
}
