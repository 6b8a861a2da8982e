package dev.millrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.jspecify.annotations.Nullable;

/** The records of one file, row group by row group. */
final class ParquetStream implements RecordStream {
    private final Content content;
    private final List<BlockMetaData> groups;
    private final Assembly assembly;
    private final MessageColumnIO columns;
    private org.apache.parquet.io.@Nullable RecordReader<DataRecord> rows;
    private int groupsBegun;
    private long leftInGroup;
    private long count;

    private ParquetStream(Content content, ParquetMetadata footer, boolean elementRecords) {
        FileMetaData file = footer.getFileMetaData();
        this.content = content;
        this.groups = footer.getBlocks();
        this.assembly = new Assembly(file.getSchema(), file.getKeyValueMetaData(), elementRecords);
        this.columns = new ColumnIOFactory(file.getCreatedBy()).getColumnIO(file.getSchema());
    }

    static RecordStream open(Content content, boolean elementRecords) throws IOException {
        ParquetMetadata footer = Footer.read(content);
        try {
            return new ParquetStream(content, footer, elementRecords);
        } catch (RuntimeException e) {
            throw Damage.in("its schema", e);
        }
    }

    @Override
    public Schema schema() {
        return assembly.schema();
    }

    @Override
    public @Nullable DataRecord next() throws IOException {
        try {
            while (leftInGroup == 0) {
                if (groupsBegun == groups.size()) return null;
                BlockMetaData group = groups.get(groupsBegun++);
                leftInGroup = group.getRowCount();
                if (leftInGroup != 0) rows = columns.getRecordReader(new Pages(group), assembly);
            }
            DataRecord record = requireNonNull(rows).read();
            leftInGroup--;
            count++;
            return record;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (MismatchException e) {
            throw e.at("record " + (count + 1));
        } catch (RuntimeException | OutOfMemoryError e) {
            throw Damage.in("record " + (count + 1), e);
        }
    }

    @Override
    public void close() {
        rows = null;
    }

    private final class Pages implements PageReadStore {
        private final long rowCount;
        private final Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();

        Pages(BlockMetaData group) {
            rowCount = group.getRowCount();
            for (ColumnChunkMetaData chunk : group.getColumns()) chunks.put(chunk.getPath(), chunk);
        }

        @Override
        public PageReader getPageReader(ColumnDescriptor column) {
            String place = "column \"" + String.join(".", column.getPath()) + "\" of row group " + groupsBegun;
            ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(column.getPath()));
            long values = chunk == null ? 0 : chunk.getValueCount();
            boolean repeats = column.getMaxRepetitionLevel() > 0;
            if (chunk == null || rowCount < 0 || values < rowCount || (values > rowCount && !repeats)) {
                throw Damage.in(place, "it has " + values + " values for " + rowCount + " rows");
            }
            return new ColumnPages(content, chunk, place);
        }

        @Override
        public long getRowCount() {
            return rowCount;
        }
    }
}
