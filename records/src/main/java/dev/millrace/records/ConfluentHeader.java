package dev.millrace.records;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.api.record.SchemaReferenceReader;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The start of a message in Confluent's wire format: a zero byte, then the schema's id in four. */
public final class ConfluentHeader {
    private static final int LENGTH = 5;
    private static final byte MAGIC = 0;

    private ConfluentHeader() {}

    public static SchemaReferenceReader.Reference read(Content content) throws IOException {
        if (content.size() < LENGTH) {
            throw new BadDataException("the data has " + content.size()
                    + " bytes, too few for a Confluent header, which takes " + LENGTH + ".");
        }
        Bytes bytes = content.slice(0, LENGTH).bytes();
        var header = ByteBuffer.wrap(bytes.array(), bytes.offset(), LENGTH);
        byte first = header.get();
        if (first != MAGIC) {
            throw new BadDataException(
                    ("the data starts with the byte 0x%02x, not with the 0 of a Confluent header. Have its"
                                    + " producer use a schema registry, or change the reader's \"%s\".")
                            .formatted(first, SchemaAccess.STRATEGY));
        }
        return new SchemaReferenceReader.Reference(new SchemaId((long) header.getInt(), null, null, null), LENGTH);
    }

    /** The header of a schema that came from a registry. */
    public static byte[] of(Schema schema) {
        SchemaId id = schema.origin().id();
        if (id == null || id.number() == null) {
            throw new BadDataException(
                    "the schema to write with has no id for the Confluent header. Have the writer take it"
                            + " by name from a ConfluentSchemaRegistry, or set \"Register Under Subject\" on a"
                            + " ConfluentEncodedSchemaReferenceWriter.");
        }
        return of(Math.toIntExact(id.number()));
    }

    public static byte[] of(int id) {
        return ByteBuffer.allocate(LENGTH).put(MAGIC).putInt(id).array();
    }
}
