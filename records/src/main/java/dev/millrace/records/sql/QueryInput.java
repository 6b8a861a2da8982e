package dev.millrace.records.sql;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The records of one FlowFile, which queries may read several times over. For one thread. */
public final class QueryInput implements Closeable {
    private final RecordReader reader;
    private final FlowFile file;
    private final Schema schema;
    private final Set<Scan> open = new HashSet<>();

    /** The stream that gave the schema, until the first scan takes it. */
    private @Nullable RecordStream unread;

    private long recordCount;

    public QueryInput(RecordReader reader, FlowFile file) throws IOException {
        this.reader = reader;
        this.file = file;
        this.unread = reader.read(file);
        this.schema = unread.schema();
    }

    /** How far the longest scan has come. */
    public long recordsRead() {
        return recordCount;
    }

    Schema schema() {
        return schema;
    }

    RecordStream scan() throws IOException {
        var scan = new Scan(unread != null ? unread : reader.read(file));
        unread = null;
        open.add(scan);
        return scan;
    }

    /** The number of the record in hand, from 1; empty unless exactly one scan is under way. */
    OptionalLong position() {
        return open.size() == 1 ? OptionalLong.of(open.iterator().next().count) : OptionalLong.empty();
    }

    @Override
    public void close() throws IOException {
        if (unread != null) unread.close();
        for (Scan scan : List.copyOf(open)) scan.close();
    }

    private final class Scan implements RecordStream {
        private final RecordStream records;
        private long count;

        Scan(RecordStream records) {
            this.records = records;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public @Nullable DataRecord next() throws IOException {
            DataRecord record = records.next();
            if (record != null) recordCount = Math.max(recordCount, ++count);
            return record;
        }

        @Override
        public void close() throws IOException {
            if (open.remove(this)) records.close();
        }
    }
}
