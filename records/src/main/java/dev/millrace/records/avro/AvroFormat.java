package dev.millrace.records.avro;

import dev.millrace.api.Bytes;
import dev.millrace.api.record.DataRecord;
import dev.millrace.records.RecordFormat;
import java.io.IOException;
import java.io.OutputStream;

/** Prints records at once: encoding one costs no more than checking it, and its bytes are a tenth of its objects. */
sealed interface AvroFormat extends RecordFormat {
    /** How many bytes of records are written, and compressed, together. */
    int BLOCK_SIZE = 64_000;

    @Override
    default String mimeType() {
        return "application/avro-binary";
    }

    /** An Avro file, which holds its schema. */
    record Container(RecordEncoder encoder, String schemaText, Codec codec) implements AvroFormat {
        @Override
        public Printer open(OutputStream out) throws IOException {
            var container = new ContainerWriter(out, schemaText, codec);
            return new BlockPrinter(encoder) {
                @Override
                void writeBlock(long count, AvroOutput records) throws IOException {
                    container.writeBlock(count, records);
                }
            };
        }
    }

    /** Records one after another, behind a header that may be empty. */
    record Bare(RecordEncoder encoder, Bytes header) implements AvroFormat {
        @Override
        public Printer open(OutputStream out) throws IOException {
            header.writeTo(out);
            return new BlockPrinter(encoder) {
                @Override
                void writeBlock(long count, AvroOutput records) throws IOException {
                    records.writeTo(out);
                }
            };
        }
    }

    abstract class BlockPrinter implements Printer {
        private final RecordEncoder encoder;
        private final AvroOutput block = new AvroOutput();
        private long count;

        BlockPrinter(RecordEncoder encoder) {
            this.encoder = encoder;
        }

        abstract void writeBlock(long count, AvroOutput records) throws IOException;

        @Override
        public void print(DataRecord record) throws IOException {
            encoder.append(record, block);
            count++;
            if (block.size() >= BLOCK_SIZE) finish();
        }

        @Override
        public void finish() throws IOException {
            if (count > 0) writeBlock(count, block);
            block.truncate(0);
            count = 0;
        }
    }
}
