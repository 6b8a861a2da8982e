package dev.millrace.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes an Avro file apart into its blocks. Avro's {@code DataFileStream} allocates whatever size a damaged block
 * claims, and takes a file that was cut off for a complete one.
 */
final class ContainerReader {
    static final byte[] MAGIC = {'O', 'b', 'j', 1};
    static final int MARKER_SIZE = 16;
    static final String SCHEMA_KEY = "avro.schema";
    static final String CODEC_KEY = "avro.codec";

    private final AvroInput file;
    private final String schemaText;
    private final Codec codec;
    private final byte[] marker;

    /** Some records, not yet decoded. */
    record Block(long count, AvroInput records) {}

    /** Reads the header of content for which {@link #recognizes} holds. */
    ContainerReader(AvroInput file) throws IOException {
        this.file = file;
        file.readFixed(MAGIC.length);
        var header = new HashMap<String, String>();
        for (long count = file.readCount(); count > 0; count = file.readCount()) {
            for (long i = 0; i < count; i++) header.put(file.readString(), new String(file.readBytes(), UTF_8));
        }
        schemaText = header.getOrDefault(SCHEMA_KEY, "");
        codec = Codec.named(header.getOrDefault(CODEC_KEY, Codec.NONE.avroName));
        marker = file.readFixed(MARKER_SIZE);
    }

    static boolean recognizes(Content content) throws IOException {
        return content.size() >= MAGIC.length
                && Arrays.equals(content.slice(0, MAGIC.length).bytes().toArray(), MAGIC);
    }

    String schemaText() {
        return schemaText;
    }

    /** Null at the end of the file. */
    @Nullable
    Block next() throws IOException {
        if (file.isEnd()) return null;
        long count = file.readLong();
        if (count < 0) throw new BadDataException("a block claims " + count + " records.");
        byte[] stored = file.readBytes();
        if (!Arrays.equals(file.readFixed(MARKER_SIZE), marker)) {
            throw new BadDataException("a block does not end with the file's sync marker.");
        }
        try {
            return new Block(count, new AvroInput(Bytes.of(codec.compression().expand(stored))));
        } catch (IOException e) {
            throw new BadDataException("a " + codec.avroName + " block cannot be expanded: " + e.getMessage() + ".", e);
        }
    }
}
