package dev.millrace.records.json;

import dev.millrace.api.Bytes;
import dev.millrace.api.record.DataRecord;
import dev.millrace.records.ByteSink;
import dev.millrace.records.RecordFormat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** JSON behind a header, or compressed, or both. No reader can take such records over. */
record WrappedFormat(JsonFormat json, byte[] header, Compression compression, int level) implements RecordFormat {
    private static final int BUFFER_SIZE = 8 << 10;

    @Override
    public String mimeType() {
        return compression.mimeType();
    }

    @Override
    public Printer open(OutputStream out) throws IOException {
        OutputStream inner = new BufferedOutputStream(start(out), BUFFER_SIZE);
        Printer printer = json.open(inner);
        return new Printer() {
            @Override
            public void print(DataRecord record) throws IOException {
                printer.print(record);
            }

            @Override
            public void finish() throws IOException {
                printer.finish();
                inner.close();
            }
        };
    }

    /** One message. */
    byte[] wrap(Bytes text) throws IOException {
        var message = new ByteSink(header.length + text.length());
        try (OutputStream inner = start(message)) {
            text.writeTo(inner);
        }
        return message.bytes().toArray();
    }

    private OutputStream start(OutputStream out) throws IOException {
        OutputStream inner = compression.compress(out, level);
        inner.write(header);
        return inner;
    }
}
