package dev.millrace.records;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records as the data has them, with those values converted that fit the reader's schema. Nothing is refused or dropped. */
public final class FoundRecords implements RecordStream {
    private static final Set<Type> SPELLED =
            Set.of(Type.Simple.DATE, Type.Simple.TIME, Type.Simple.TIMESTAMP, Type.Simple.UUID, Type.Simple.BYTES);

    private final RecordStream found;
    private final Schema declared;
    private final TimeFormats formats;
    private final boolean convertsAll;

    private FoundRecords(RecordStream found, Schema declared, TimeFormats formats, boolean convertsAll) {
        this.found = found;
        this.declared = declared;
        this.formats = formats;
        this.convertsAll = convertsAll;
    }

    /** @param convertsAll if not, only the types that text formats have no notation for are converted, such as dates */
    public static RecordStream of(
            RecordStream found, @Nullable Schema declared, TimeFormats formats, boolean convertsAll) {
        return declared == null ? found : new FoundRecords(found, declared, formats, convertsAll);
    }

    @Override
    public Schema schema() {
        return declared;
    }

    @Override
    public @Nullable DataRecord next() throws IOException {
        return (DataRecord) fit(found.next(), declared);
    }

    @Override
    public void close() throws IOException {
        found.close();
    }

    private @Nullable Object fit(@Nullable Object value, Type type) {
        if (value instanceof DataRecord record && type instanceof Schema schema) return fitFields(record, schema);
        if (value instanceof List<?> list && type instanceof Type.ListOf of)
            return list.stream().map(each -> fit(each, of.element())).toList();
        try {
            return convertsAll || SPELLED.contains(type) ? Values.convert(value, type, formats) : value;
        } catch (MismatchException staysAsFound) {
            return value;
        }
    }

    private DataRecord fitFields(DataRecord record, Schema schema) {
        DataRecord fitted = record;
        for (Field field : schema.fields()) {
            int index = record.schema().indexOf(field.name());
            if (index < 0 || (!convertsAll && field.type() instanceof Type.Simple && !SPELLED.contains(field.type())))
                continue;
            Object value = record.get(index);
            Object converted = fit(value, field.type());
            if (!Objects.equals(value, converted)) fitted = fitted.with(index, converted);
        }
        return fitted;
    }
}
