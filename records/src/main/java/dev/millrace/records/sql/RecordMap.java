package dev.millrace.records.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Values;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A nested record as SQL sees it, so that {@code address['city']} works and equal records group together. */
final class RecordMap extends AbstractMap<String, @Nullable Object> {
    private final DataRecord record;

    RecordMap(DataRecord record) {
        this.record = record;
    }

    DataRecord record() {
        return record;
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
        return SqlValues.toSql(record.get(String.valueOf(name)), SqlValues.ANY);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        var entries = new LinkedHashMap<String, @Nullable Object>();
        for (Field field : record.schema().fields()) entries.put(field.name(), get(field.name()));
        return entries.entrySet();
    }

    @Override
    public String toString() {
        return Values.text(record);
    }
}
