package dev.millrace.parquet;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** Reads the end of a file, which holds its schema and says where its columns are. */
final class Footer {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    /** The footer's length, then the magic. */
    private static final int TAIL = Integer.BYTES + 4;

    private static final int MOST_LEVELS = 100;

    private Footer() {}

    static ParquetMetadata read(Content content) throws IOException {
        long size = content.size();
        String start = content.slice(0, Math.min(size, MAGIC.length())).bytes().text();
        if (start.equals(ENCRYPTED_MAGIC)) throw encrypted();
        if (!start.equals(MAGIC)) {
            throw new BadDataException("the content is not a Parquet file: it "
                    + (size == 0 ? "is empty" : "does not start with " + MAGIC) + ". Use the reader of its format.");
        }
        long end = size - TAIL;
        if (end < MAGIC.length()
                || !content.slice(size - MAGIC.length(), MAGIC.length())
                        .bytes()
                        .text()
                        .equals(MAGIC)) {
            throw new BadDataException("the Parquet file does not end with " + MAGIC
                    + ": it was cut short, or is still being written. Get the whole file.");
        }
        int length = ByteBuffer.wrap(content.slice(end, Integer.BYTES).bytes().toArray())
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        if (length <= 0 || length > end - MAGIC.length()) {
            throw Damage.in(
                    "its footer",
                    "it claims " + Integer.toUnsignedString(length) + " of the file's " + size + " bytes");
        }
        Bytes bytes = content.slice(end - length, length).bytes();
        try {
            FileMetaData footer = Util.readFileMetaData(bytes.open());
            if (footer.isSetEncryption_algorithm()) throw encrypted();
            checkDepth(footer.getSchema());
            return new ParquetMetadataConverter().fromParquetMetadata(footer);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw Damage.in("its footer", e);
        }
    }

    /** The schema is a tree, listed depth first. */
    private static void checkDepth(List<SchemaElement> schema) {
        var unseen = new ArrayDeque<Integer>();
        for (SchemaElement element : schema) {
            if (!unseen.isEmpty()) unseen.push(unseen.pop() - 1);
            unseen.push(element.getNum_children());
            if (unseen.size() > MOST_LEVELS) {
                throw new BadDataException("the Parquet file's schema is nested more than " + MOST_LEVELS
                        + " levels deep, which is the limit.");
            }
            while (!unseen.isEmpty() && unseen.getFirst() <= 0) unseen.pop();
        }
    }

    private static BadDataException encrypted() {
        return new BadDataException(
                "the Parquet file is encrypted, and Millrace cannot decrypt it. Have it written without encryption.");
    }
}
