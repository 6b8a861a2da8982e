package dev.millrace.parquet;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.FieldPositions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a value apart into the cells of its columns. Any thread may use it. */
interface Shredder {
    /** @param repetition the level of the innermost list that this value continues, or 0 at the start of a row */
    void write(Object value, int repetition, Cells cells);

    /**
     * A place in the schema, which may be left empty.
     *
     * @param absence the definition level that says so
     * @param from the first of its columns
     * @param to the one after its last
     */
    record Slot(Type type, boolean optional, int absence, int from, int to, Shredder shredder) {
        void write(@Nullable Object value, int repetition, Cells cells) {
            Object converted = isReady(value) ? value : Values.convert(value, type);
            if (converted != null) shredder.write(converted, repetition, cells);
            else if (optional) cells.addNulls(from, to, repetition, absence);
            else throw MismatchException.required("");
        }

        /** A container is not converted as a whole, since each of its parts has a slot. */
        private boolean isReady(@Nullable Object value) {
            if (type instanceof Type.Simple) return false;
            return type instanceof Type.OneOf
                    || (type instanceof Schema && value instanceof DataRecord)
                    || (type instanceof Type.ListOf && value instanceof List)
                    || (type instanceof Type.MapOf && value instanceof Map);
        }
    }

    final class Fields implements Shredder {
        private final Schema schema;
        private final Slot[] slots;
        /** For the last record's schema. Threads may race to replace it, since it is immutable. */
        private FieldPositions latest;

        Fields(Schema schema, List<Slot> slots) {
            this.schema = schema;
            this.slots = slots.toArray(new Slot[0]);
            this.latest = FieldPositions.of(schema, schema);
        }

        @Override
        public void write(Object value, int repetition, Cells cells) {
            var record = (DataRecord) value;
            FieldPositions positions = latest;
            if (!positions.fit(record)) {
                positions = FieldPositions.of(record.schema(), schema);
                latest = positions;
            }
            for (int i = 0; i < slots.length; i++) {
                Object found = positions.value(record, i);
                if (found == null && !slots[i].optional())
                    found = schema.fields().get(i).defaultValue();
                try {
                    slots[i].write(found, repetition, cells);
                } catch (MismatchException e) {
                    throw e.inField(schema.fields().get(i).name());
                }
            }
        }
    }

    /**
     * @param emptiness the definition level of a list without elements
     * @param level the repetition level of every element but the first
     * @param refusesNulls whether the list's type allows nulls that its layout cannot hold
     */
    record Elements(Slot element, int emptiness, int level, boolean refusesNulls) implements Shredder {
        @Override
        public void write(Object value, int repetition, Cells cells) {
            int index = 0;
            try {
                for (Object each : (List<?>) value) {
                    if (each == null && refusesNulls) {
                        throw new MismatchException("is null, which a two-level list cannot hold. Set \""
                                + ParquetRecordSetWriter.OLD_LISTS + "\" to false.");
                    }
                    element.write(each, index == 0 ? repetition : level, cells);
                    index++;
                }
            } catch (MismatchException e) {
                throw e.inElement(index);
            }
            if (index == 0) cells.addNulls(element.from(), element.to(), repetition, emptiness);
        }
    }

    /** A map. Its levels are as those of {@link Elements}. */
    record Entries(Slot keys, Slot values, int emptiness, int level) implements Shredder {
        @Override
        public void write(Object value, int repetition, Cells cells) {
            var map = (Map<?, ?>) value;
            if (map.isEmpty()) cells.addNulls(keys.from(), values.to(), repetition, emptiness);
            int next = repetition;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                try {
                    keys.write(entry.getKey(), next, cells);
                    values.write(entry.getValue(), next, cells);
                } catch (MismatchException e) {
                    throw e.inField(entry.getKey().toString());
                }
                next = level;
            }
        }
    }

    /** One member for each option, of which the one that suits the value is filled. */
    record Members(Type.OneOf choice, List<Slot> members) implements Shredder {
        @Override
        public void write(Object value, int repetition, Cells cells) {
            int chosen = choice.options().indexOf(Values.choose(value, choice, TimeFormats.NONE));
            for (int i = 0; i < members.size(); i++)
                members.get(i).write(i == chosen ? value : null, repetition, cells);
        }
    }
}
