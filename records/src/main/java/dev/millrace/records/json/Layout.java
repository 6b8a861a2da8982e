package dev.millrace.records.json;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import org.jspecify.annotations.Nullable;

/** A schema, prepared for reading and writing JSON. Any thread may use it. */
final class Layout {
    final Schema schema;
    final TimeFormats formats;
    final Field[] fields;
    /** Each field's name, in quotes. */
    final Phrase[] keys;

    /** Each key with its colon. */
    final Phrase[] labels;

    final Token[] tokens;
    final boolean hasAliases;
    /** Filled in on demand. Two threads may each make one, which does no harm. */
    private final @Nullable Layout[] nested;

    Layout(Schema schema, TimeFormats formats) {
        this.schema = schema;
        this.formats = formats;
        fields = schema.fields().toArray(new Field[0]);
        keys = new Phrase[fields.length];
        labels = new Phrase[fields.length];
        tokens = new Token[fields.length];
        nested = new Layout[fields.length];
        hasAliases = schema.fields().stream().anyMatch(field -> !field.aliases().isEmpty());
        for (int i = 0; i < fields.length; i++) {
            keys[i] = new Phrase(JsonText.quoted(fields[i].name()));
            labels[i] = keys[i].followedBy(':');
            tokens[i] = Token.of(fields[i].type());
        }
    }

    /** The layout of the records in a field, whether it holds one, or lists or maps of them. */
    Layout nested(int index, Schema ofRecords) {
        Layout layout = nested[index];
        if (layout == null) {
            layout = new Layout(ofRecords, formats);
            nested[index] = layout;
        }
        return layout;
    }

    /** The layouts that one reader or writer has used lately. Any thread may use it. */
    static final class Cache {
        private static final int SLOTS = 256;

        private final @Nullable Layout[] slots = new Layout[SLOTS];
        private final TimeFormats formats;

        Cache(TimeFormats formats) {
            this.formats = formats;
        }

        Layout of(Schema schema) {
            int slot = Math.floorMod(schema.hashCode(), SLOTS);
            Layout layout = slots[slot];
            if (layout == null || !isSame(layout.schema, schema)) {
                layout = new Layout(schema, formats);
                slots[slot] = layout;
            }
            return layout;
        }

        @SuppressWarnings("ReferenceEquality") // Only a short cut.
        private static boolean isSame(Schema known, Schema asked) {
            return known == asked || (known.equals(asked) && known.origin().equals(asked.origin()));
        }
    }
}
