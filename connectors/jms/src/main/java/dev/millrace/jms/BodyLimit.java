package dev.millrace.jms;

import dev.millrace.api.setting.DataSize;

/** A client holds a message's whole body in memory, and copies it more than once. */
final class BodyLimit {
    private static final long MAX_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 8, 1L << 30);

    private BodyLimit() {}

    static boolean allows(long bytes) {
        return bytes <= MAX_BYTES;
    }

    static String explain(long bytes) {
        return "it has %s, and a message may have %s (an eighth of the heap, up to 1 GB)"
                .formatted(new DataSize(bytes), new DataSize(MAX_BYTES));
    }
}
