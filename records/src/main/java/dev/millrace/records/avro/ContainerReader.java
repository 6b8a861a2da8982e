package dev.millrace.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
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
    private final Map<String, byte[]> header = new LinkedHashMap<>();
    private final String schemaText;
    private final Codec codec;
    private final byte[] marker;

    /** Some records, not yet decoded. */
    record Block(long count, Bytes bytes) {}

    /** A block as the file holds it, perhaps compressed. */
    record StoredBlock(long count, byte[] bytes) {}

    /** Reads the header of content for which {@link #recognizes} holds. */
    ContainerReader(AvroInput file) throws IOException {
        this.file = file;
        file.readFixed(MAGIC.length);
        for (long count = file.readCount(); count > 0; count = file.readCount()) {
            for (long i = 0; i < count; i++) header.put(file.readString(), file.readBytes());
        }
        schemaText = text(SCHEMA_KEY, "");
        codec = Codec.named(text(CODEC_KEY, Codec.NONE.avroName));
        marker = file.readFixed(MARKER_SIZE);
    }

    static boolean recognizes(Content content) throws IOException {
        return content.size() >= MAGIC.length
                && Arrays.equals(content.slice(0, MAGIC.length).bytes().toArray(), MAGIC);
    }

    String schemaText() {
        return schemaText;
    }

    Map<String, byte[]> header() {
        return header;
    }

    Codec codec() {
        return codec;
    }

    private String text(String key, String otherwise) {
        byte[] value = header.get(key);
        return value == null ? otherwise : new String(value, UTF_8);
    }

    /** Null at the end of the file. */
    @Nullable
    StoredBlock nextStored() throws IOException {
        if (file.isEnd()) return null;
        long count = file.readLong();
        if (count < 0) throw new BadDataException("a block claims " + count + " records.");
        byte[] stored = file.readBytes();
        if (!Arrays.equals(file.readFixed(MARKER_SIZE), marker)) {
            throw new BadDataException("a block does not end with the file's sync marker.");
        }
        return new StoredBlock(count, stored);
    }

    /** Null at the end of the file. */
    @Nullable
    Block next() throws IOException {
        StoredBlock stored = nextStored();
        if (stored == null) return null;
        try {
            byte[] records = codec.compression().expand(stored.bytes());
            return new Block(stored.count(), Bytes.of(records));
        } catch (IOException e) {
            throw new BadDataException("a " + codec.avroName + " block cannot be expanded: " + e.getMessage() + ".", e);
        }
    }
}
