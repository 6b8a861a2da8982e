package dev.millrace.records.json;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormat;
import dev.millrace.records.FieldPositions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a writer finds each of its fields in records of one schema, and what it may copy from their text. For one thread. */
final class FieldMapping {
    final Schema schema;
    /** The layout of the records' text, if they have any. */
    final @Nullable Layout source;
    /** For each field to write, its position in the records, or -1. */
    final int[] sources;
    /** For each field to write, whether the text has it with the same type. */
    private final boolean[] sameType;
    /**
     * For each field to write, how far its value is from the one before if only a comma, the same key and a colon lie
     * between. It is a distance that cannot be if the text may have another key.
     */
    final int[] gaps;

    final boolean passesThrough;
    /** Whether the writer has a format for dates or times that the reader did not have. */
    final boolean reformatsTimes;

    /** The changes that were last asked about, and the fields of the same type that they leave alone. */
    private int @Nullable [] changes;

    private boolean[] unchanged;

    FieldMapping(Schema schema, @Nullable Layout source, Layout target, JsonRecordSetWriter.Settings settings) {
        this.schema = schema;
        this.source = source;
        sources = new int[target.fields.length];
        sameType = new boolean[sources.length];
        gaps = new int[sources.length];
        unchanged = sameType;
        for (int i = 0; i < sources.length; i++) {
            Field field = target.fields[i];
            sources[i] = FieldPositions.find(field, schema);
            if (source == null || sources[i] < 0 || sources[i] >= source.fields.length) continue;
            Field read = source.fields[sources[i]];
            sameType[i] = target.tokens[i] != Token.NONE && read.type().equals(field.type());
            boolean sameKey = read.name().equals(field.name()) && read.aliases().isEmpty();
            gaps[i] = sameKey ? 1 + target.labels[i].length : Integer.MIN_VALUE;
        }
        passesThrough = source != null && settings.passesThrough() && source.schema.equals(target.schema);
        reformatsTimes = source != null
                && (differs(target.formats.date(), source.formats.date())
                        || differs(target.formats.time(), source.formats.time())
                        || differs(target.formats.timestamp(), source.formats.timestamp()));
    }

    /** For each field to write, whether its token can be copied. Records that were changed alike share the answer. */
    boolean[] copyable(@Nullable ChangedRecord changed) {
        if (changed == null) return sameType;
        if (!Arrays.equals(changed.indexes(), changes)) {
            changes = changed.indexes();
            unchanged = new boolean[sources.length];
            for (int i = 0; i < sources.length; i++) unchanged[i] = sameType[i] && changed.changeOf(sources[i]) < 0;
        }
        return unchanged;
    }

    private static boolean differs(@Nullable TimeFormat written, @Nullable TimeFormat read) {
        return written != null && !written.equals(read);
    }
}
