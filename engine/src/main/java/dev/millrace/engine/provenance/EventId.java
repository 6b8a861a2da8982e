package dev.millrace.engine.provenance;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An event's place in the log, which is also its order: what follows from an event comes after it.
 *
 * @param offset of its frame in the file
 * @param index among the events of that frame
 */
public record EventId(long file, int offset, int index) implements Comparable<EventId> {
    private static final Pattern TEXT = Pattern.compile("(\\d{1,12})-(\\d{1,9})-(\\d{1,9})");

    /** Empty if the text is not what {@link #toString} gives. */
    public static Optional<EventId> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) return Optional.empty();
        return Optional.of(new EventId(
                Long.parseLong(parts.group(1)), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3))));
    }

    @Override
    public int compareTo(EventId other) {
        if (file != other.file) return Long.compare(file, other.file);
        return offset != other.offset ? Integer.compare(offset, other.offset) : Integer.compare(index, other.index);
    }

    @Override
    public String toString() {
        return file + "-" + offset + "-" + index;
    }

    /** Whether one call of one step recorded both. */
    boolean isBeside(EventId other) {
        return file == other.file && offset == other.offset;
    }
}
