package dev.millrace.processors.archive;

import dev.millrace.stores.files.Timestamp;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** The forms that the facts about a tar or ZIP entry take as attributes. */
final class Entries {
    private static final String RWX = "rwxrwxrwx";

    private Entries() {}

    static String filename(String entry) {
        return entry.substring(entry.lastIndexOf('/') + 1);
    }

    /** {@code /} at the top, as in NiFi, and otherwise never absolute. */
    static String path(String entry, String ending) {
        int start = 0;
        while (entry.startsWith("/", start)) start++;
        int end = entry.lastIndexOf('/');
        return end < start ? "/" : entry.substring(start, end) + ending;
    }

    static String permissions(int mode) {
        char[] text = RWX.toCharArray();
        for (int i = 0; i < text.length; i++) {
            if ((mode >> (text.length - 1 - i) & 1) == 0) text[i] = '-';
        }
        return new String(text);
    }

    static @Nullable Timestamp time(@Nullable FileTime time) {
        return time == null ? null : new Timestamp(time);
    }
}
