package dev.millrace.processors.record;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Reads a FlowFile's records many at a time, but never so many that large ones fill the heap. */
final class Chunks implements Closeable {
    static final int MOST_RECORDS = 1024;
    private static final long MOST_BYTES = 4 << 20;

    private final RecordStream records;
    private long bytesRead;
    private boolean ended;

    Chunks(RecordReader reader, FlowFile file) throws IOException {
        Content content = file.content();
        this.records = reader.read(content.inMemory() ? file : file.withContent(new Metered(content)));
    }

    Schema schema() {
        return records.schema();
    }

    /** Empty at the end. The caller may change the list. */
    List<DataRecord> next() throws IOException {
        var chunk = new ArrayList<DataRecord>();
        bytesRead = 0;
        while (!ended && chunk.size() < MOST_RECORDS && bytesRead < MOST_BYTES) {
            DataRecord record = records.next();
            if (record == null) ended = true;
            else chunk.add(record);
        }
        return chunk;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    /** A record does not know its size, but the bytes that the reader takes in tell it well enough. */
    private final class Metered implements Content {
        private final Content stored;

        Metered(Content stored) {
            this.stored = stored;
        }

        @Override
        public InputStream open() throws IOException {
            return new FilterInputStream(stored.open()) {
                @Override
                public int read(byte[] target, int offset, int length) throws IOException {
                    int count = in.read(target, offset, length);
                    bytesRead += Math.max(count, 0);
                    return count;
                }
            };
        }

        @Override
        public long size() {
            return stored.size();
        }

        @Override
        public boolean inMemory() {
            return false;
        }

        @Override
        public Bytes bytes() throws IOException {
            return stored.bytes();
        }

        @Override
        public Content slice(long offset, long length) {
            return new Metered(stored.slice(offset, length));
        }
    }
}
