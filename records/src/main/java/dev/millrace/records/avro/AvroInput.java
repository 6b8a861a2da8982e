package dev.millrace.records.avro;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.setting.DataSize;
import dev.millrace.records.Utf8;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Avro's binary decoder, kept from believing the data: a damaged length or count is refused before memory or time is
 * spent on it.
 */
final class AvroInput {
    /** The most bytes in one value, or in one block of a file. */
    static final int MAX_BYTES = 128 << 20;

    static final int MAX_DEPTH = 500;

    /** Nulls and empty records take no bytes, so the size of the data does not bound their number. */
    private static final int SPARE_ITEMS = 1_000_000;

    /** A record is held whole, so this bounds the heap that a few compressed bytes can ask for. */
    private static final int MAX_ITEMS_IN_RECORD = 10_000_000;

    private final BinaryDecoder decoder;
    private final long size;
    private long itemsLeft;
    private long itemsInRecord;
    private int depth;

    AvroInput(Bytes bytes) {
        this(DecoderFactory.get().binaryDecoder(bytes.array(), bytes.offset(), bytes.length(), null), bytes.length());
    }

    AvroInput(InputStream in, long size) {
        this(DecoderFactory.get().binaryDecoder(in, null), size);
    }

    private AvroInput(BinaryDecoder decoder, long size) {
        this.decoder = decoder;
        this.size = size;
        // Records that nest take no bytes either, so one byte can stand for several items.
        this.itemsLeft = 8 * size + SPARE_ITEMS;
    }

    /** What a failed read says about the data. Passes on a failure that is not the data's fault. */
    static String problem(IOException failure) throws IOException {
        if (failure instanceof EOFException) return "the data ends too early.";
        if (failure instanceof InvalidNumberEncodingException) return "a number is not encoded as Avro does it.";
        throw failure;
    }

    boolean isEnd() throws IOException {
        return decoder.isEnd();
    }

    /** How many bytes are left, of data in memory. */
    int remaining() throws IOException {
        return decoder.inputStream().available();
    }

    boolean readBoolean() throws IOException {
        int value = readFixed(1)[0];
        if (value != 0 && value != 1) throw new BadDataException("a boolean is " + value + ", not 0 or 1.");
        return value == 1;
    }

    int readInt() throws IOException {
        long value = decoder.readLong();
        if (value != (int) value) throw new BadDataException(value + " is too large for an int.");
        return (int) value;
    }

    long readLong() throws IOException {
        return decoder.readLong();
    }

    float readFloat() throws IOException {
        return decoder.readFloat();
    }

    double readDouble() throws IOException {
        return decoder.readDouble();
    }

    String readString() throws IOException {
        byte[] bytes = readBytes();
        String text = Utf8.decode(bytes, 0, bytes.length);
        if (text == null) throw new BadDataException("a string is not valid UTF-8.");
        return text;
    }

    byte[] readBytes() throws IOException {
        return readFixed(decoder.readLong());
    }

    byte[] readFixed(long length) throws IOException {
        if (length < 0 || length > size) {
            throw new BadDataException("a length is given as %,d bytes, in data of %,d.".formatted(length, size));
        }
        if (length > MAX_BYTES) throw tooLarge();
        var bytes = new byte[(int) length];
        decoder.readFixed(bytes);
        return bytes;
    }

    /** Reads which of so many branches or symbols follows. */
    int readChoice(int choices, String kind) throws IOException {
        long index = decoder.readLong();
        if (index >= 0 && index < choices) return (int) index;
        throw new BadDataException("it asks for " + kind + " " + index + ", but the schema has " + choices + ".");
    }

    /** Reads how many items of an array or map follow; 0 at its end. */
    long readCount() throws IOException {
        long count = decoder.readLong();
        if (count < 0) {
            decoder.readLong(); // their size in bytes, for readers that skip them
            count = -count;
        }
        spend(count);
        return count;
    }

    /** Notes the start of a record, which {@link #leave} ends. */
    void enter() {
        if (depth == 0) itemsInRecord = 0;
        spend(1);
        if (++depth > MAX_DEPTH) throw new BadDataException("records are nested more than " + MAX_DEPTH + " deep.");
    }

    void leave() {
        depth--;
    }

    static BadDataException tooLarge() {
        return new BadDataException("a value or block is larger than the limit of " + new DataSize(MAX_BYTES) + ".");
    }

    private void spend(long items) {
        if (items < 0 || items > itemsLeft) {
            throw new BadDataException("it claims more items than %,d bytes can hold.".formatted(size));
        }
        itemsLeft -= items;
        itemsInRecord += items;
        if (itemsInRecord > MAX_ITEMS_IN_RECORD) {
            throw new BadDataException("it holds more than the limit of %,d items.".formatted(MAX_ITEMS_IN_RECORD));
        }
    }
}
