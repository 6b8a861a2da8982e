package dev.millrace.records.avro;

import dev.millrace.api.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Frames encoded records as an Avro file. Avro's {@code DataFileWriter} wants Avro's own schema class, which takes a
 * third of a second to load.
 */
final class ContainerWriter {
    private final OutputStream target;
    private final Codec codec;
    private final byte[] marker = new byte[ContainerReader.MARKER_SIZE];
    private final AvroOutput frame = new AvroOutput();

    ContainerWriter(OutputStream target, String schemaText, Codec codec) throws IOException {
        this(target, schemaText, codec, Map.of());
    }

    ContainerWriter(OutputStream target, String schemaText, Codec codec, Map<String, byte[]> metadata)
            throws IOException {
        this.target = target;
        this.codec = codec;
        ThreadLocalRandom.current().nextBytes(marker);
        frame.writeFixed(ContainerReader.MAGIC);
        frame.writeLong(2L + metadata.size());
        frame.writeString(ContainerReader.SCHEMA_KEY);
        frame.writeString(schemaText);
        frame.writeString(ContainerReader.CODEC_KEY);
        frame.writeString(codec.avroName);
        metadata.forEach((key, value) -> {
            frame.writeString(key);
            frame.writeBytes(value);
        });
        frame.writeLong(0);
        frame.writeFixed(marker);
        frame.writeTo(target);
    }

    void writeBlock(long count, AvroOutput records) throws IOException {
        writeStored(count, codec.compression().compress(new Bytes(records.array(), 0, records.size())));
    }

    void writeStored(long count, Bytes block) throws IOException {
        frame.truncate(0);
        frame.writeLong(count);
        frame.writeLong(block.length());
        frame.writeTo(target);
        block.writeTo(target);
        target.write(marker);
    }
}
