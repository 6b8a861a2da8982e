package dev.millrace.records.json;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormat;
import dev.millrace.records.FieldPositions;
import org.jspecify.annotations.Nullable;

/** Where a writer finds each of its fields in records of one schema, and what it may copy from their text. */
final class FieldMapping {
    final Schema schema;
    /** The layout of the records' text, if they have any. */
    final @Nullable Layout source;
    /** For each field to write, its position in the records, or -1. */
    final int[] sources;
    /** For each field to write, whether the text has it with the same type. */
    final boolean[] sameType;
    /** For each field to write, whether the text can only have it under the same name. */
    final boolean[] sameKey;

    final boolean passesThrough;
    /** Whether the writer has a format for dates or times that the reader did not have. */
    final boolean reformatsTimes;

    FieldMapping(Schema schema, @Nullable Layout source, Layout target, JsonRecordSetWriter.Settings settings) {
        this.schema = schema;
        this.source = source;
        sources = new int[target.fields.length];
        sameType = new boolean[sources.length];
        sameKey = new boolean[sources.length];
        for (int i = 0; i < sources.length; i++) {
            Field field = target.fields[i];
            sources[i] = FieldPositions.find(field, schema);
            if (source == null || sources[i] < 0 || sources[i] >= source.fields.length) continue;
            Field read = source.fields[sources[i]];
            sameType[i] = target.tokens[i] != Token.NONE && read.type().equals(field.type());
            sameKey[i] = read.name().equals(field.name()) && read.aliases().isEmpty();
        }
        passesThrough = source != null && settings.passesThrough() && source.schema.equals(target.schema);
        reformatsTimes = source != null
                && (differs(target.formats.date(), source.formats.date())
                        || differs(target.formats.time(), source.formats.time())
                        || differs(target.formats.timestamp(), source.formats.timestamp()));
    }

    private static boolean differs(@Nullable TimeFormat written, @Nullable TimeFormat read) {
        return written != null && !written.equals(read);
    }
}
