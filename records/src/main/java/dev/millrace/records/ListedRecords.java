package dev.millrace.records;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of records that are all at hand. */
public final class ListedRecords implements RecordStream {
    private final Schema schema;
    private final List<DataRecord> records;
    private int next;

    public ListedRecords(Schema schema, List<DataRecord> records) {
        this.schema = schema;
        this.records = records;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable DataRecord next() {
        return next < records.size() ? records.get(next++) : null;
    }

    @Override
    public void close() {}
}
