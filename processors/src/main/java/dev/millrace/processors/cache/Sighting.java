package dev.millrace.processors.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * DetectDuplicate's entry. It is NiFi's, eight bytes of time and the description, with a mark after it that says which
 * FlowFile made it.
 *
 * @param passage empty if something else wrote the entry
 */
record Sighting(long time, String description, String passage) {
    /** Holds the version of what follows it. */
    private static final String MARK = "\0millrace-1:";

    static Sighting parse(byte[] bytes) {
        if (bytes.length < Long.BYTES) return new Sighting(Long.MAX_VALUE, "", "");
        long time = ByteBuffer.wrap(bytes).getLong();
        var text = new String(bytes, Long.BYTES, bytes.length - Long.BYTES, UTF_8);
        int mark = text.lastIndexOf(MARK);
        return mark < 0
                ? new Sighting(time, text, "")
                : new Sighting(time, text.substring(0, mark), text.substring(mark + MARK.length()));
    }

    byte[] toBytes() {
        byte[] text = (description + MARK + passage).getBytes(UTF_8);
        return ByteBuffer.allocate(Long.BYTES + text.length)
                .putLong(time)
                .put(text)
                .array();
    }
}
