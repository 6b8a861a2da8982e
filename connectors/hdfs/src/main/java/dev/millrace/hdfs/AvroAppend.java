package dev.millrace.hdfs;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Adds the records of one Avro file to another. */
final class AvroAppend {
    private AvroAppend() {}

    /** @throws BadDataException if either is not Avro, or their schemas differ. Nothing has then been added. */
    static void append(Content content, FileSystem client, Path path, Layout layout) throws IOException {
        org.apache.avro.Schema schema = schemaOfWhole(content);
        try (var stored =
                new Stored(client.open(path), client.getFileStatus(path).getLen())) {
            if (!schemaOf(stored, path).equals(schema))
                throw new BadDataException(path + " has another Avro schema than the FlowFile. Write to a new file.");
            stored.seek(0);
            layout.append(client, path, out -> {
                try (var records = read(content);
                        var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
                    writer.appendTo(stored, out).appendAllFrom(records, false);
                }
            });
        } catch (AvroRuntimeException e) {
            throw new BadDataException("Cannot append to %s as Avro: %s.".formatted(path, Faults.reason(e)), e);
        }
    }

    /** Goes through all blocks first, since damage that is found midway would leave a part appended. */
    private static org.apache.avro.Schema schemaOfWhole(Content content) {
        try (var records = read(content);
                var trial = new DataFileWriter<>(new GenericDatumWriter<>())) {
            trial.create(records.getSchema(), OutputStream.nullOutputStream()).appendAllFrom(records, false);
            return records.getSchema();
        } catch (IOException | AvroRuntimeException e) {
            throw new BadDataException("The content cannot be read as an Avro file: " + Faults.reason(e) + ".", e);
        }
    }

    private static org.apache.avro.Schema schemaOf(Stored stored, Path path) throws IOException {
        try {
            return new DataFileReader<>(stored, new GenericDatumReader<>()).getSchema();
        } catch (IOException e) {
            if (stored.hasFailed) throw e;
            throw new BadDataException(path + " is not an Avro file. Write to a new file.", e);
        }
    }

    private static DataFileStream<Object> read(Content content) throws IOException {
        return new DataFileStream<>(content.open(), new GenericDatumReader<>());
    }

    private static final class Stored implements SeekableInput {
        private final FSDataInputStream in;
        private final long length;

        /** Avro words a failed read as it does a file that is not Avro. */
        boolean hasFailed;

        Stored(FSDataInputStream in, long length) {
            this.in = in;
            this.length = length;
        }

        @Override
        public void seek(long position) throws IOException {
            in.seek(position);
        }

        @Override
        public long tell() throws IOException {
            return in.getPos();
        }

        @Override
        public long length() {
            return length;
        }

        @Override
        public int read(byte[] bytes, int offset, int count) throws IOException {
            try {
                return in.read(bytes, offset, count);
            } catch (IOException e) {
                hasFailed = true;
                throw e;
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
