package dev.millrace.stores.files;

import java.nio.file.attribute.FileTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;

/** A file's time as attributes hold it: {@code 2026-03-01T14:30:00+0100}. It is printed only when read. */
public record Timestamp(FileTime time) {
    private static final class Forms {
        static final DateTimeFormatter PRINTED = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssZ", Locale.ROOT);
        static final Pattern OFFSET_WITHOUT_COLON = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");
    }

    /** Reads the printed form, or ISO 8601 with an offset. */
    public static Timestamp parse(String text) {
        try {
            String iso = Forms.OFFSET_WITHOUT_COLON.matcher(text.strip()).replaceFirst("$1:$2");
            return new Timestamp(FileTime.from(OffsetDateTime.parse(iso).toInstant()));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("\"" + text + "\" is not a time such as 2026-03-01T14:30:00+0100", e);
        }
    }

    @Override
    public String toString() {
        return Forms.PRINTED.format(time.toInstant().atZone(ZoneId.systemDefault()));
    }
}
