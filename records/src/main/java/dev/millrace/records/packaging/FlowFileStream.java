package dev.millrace.records.packaging;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import dev.millrace.records.Utf8;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads NiFi's "FlowFile Stream" packages: for each member its attributes, then its content. Version 3 puts a mark
 * before each. Input that is damaged or cut off throws {@link BadDataException}. For one thread.
 */
public final class FlowFileStream {
    public static final String V3_MIME_TYPE = "application/flowfile-v3";
    public static final String V3_MAGIC = "NiFiFF3";

    /** In place of a two-byte length: four more bytes follow. */
    public static final int LONG_LENGTH = 0xFFFF;

    private static final int MAX_ATTRIBUTES = 100_000;
    private static final int MAX_HEADER_BYTES = 64 << 20;
    private static final int COPY_BUFFER = 64 << 10;

    /**
     * @param attributes a new map, without the sender's {@code uuid}
     * @param offset where the content starts in the stream
     */
    public record Member(Map<String, String> attributes, long offset, long size) {}

    private final InputStream in;
    private final byte[] magic;
    private long position;
    private long memberStart;
    private long unread;
    private long members;

    private FlowFileStream(InputStream in, String magic) {
        this.in = in.markSupported() ? in : new BufferedInputStream(in);
        this.magic = magic.getBytes(US_ASCII);
    }

    public static FlowFileStream version3(InputStream in) {
        return new FlowFileStream(in, V3_MAGIC);
    }

    public static FlowFileStream version2(InputStream in) {
        return new FlowFileStream(in, "");
    }

    /** The next member, or null after the last. Content that was not read is passed over. */
    public @Nullable Member next() throws IOException {
        skipContent();
        in.mark(1);
        if (in.read() < 0) return null;
        in.reset();
        members++;
        memberStart = position;
        if (!Arrays.equals(bytes(magic.length), magic)) throw damaged("it does not start with " + V3_MAGIC);
        Map<String, String> attributes = attributes();
        unread = ByteBuffer.wrap(bytes(Long.BYTES)).getLong();
        if (unread < 0) throw damaged("its size is negative");
        return new Member(attributes, position, unread);
    }

    /** The content of the member that {@link #next} gave. */
    public Content readContent(Contents contents) throws IOException {
        var buffer = new byte[(int) Math.min(unread, COPY_BUFFER)];
        ContentWriter content = contents.newContent(buffer.length);
        while (unread > 0) {
            int count = in.read(buffer, 0, (int) Math.min(unread, buffer.length));
            if (count < 0) throw cutOff();
            content.write(buffer, 0, count);
            position += count;
            unread -= count;
        }
        return content.finish();
    }

    private void skipContent() throws IOException {
        try {
            in.skipNBytes(unread);
        } catch (EOFException e) {
            throw cutOff();
        }
        position += unread;
        unread = 0;
    }

    private Map<String, String> attributes() throws IOException {
        long count = length();
        if (count > MAX_ATTRIBUTES) throw damaged("it claims to have " + count + " attributes");
        var attributes = new LinkedHashMap<String, String>();
        for (int i = 0; i < count; i++) attributes.put(text(), text());
        attributes.remove(FlowFile.UUID_ATTRIBUTE);
        return attributes;
    }

    private String text() throws IOException {
        long length = length();
        if (position - memberStart + length > MAX_HEADER_BYTES) {
            throw damaged("its attributes take more than " + new DataSize(MAX_HEADER_BYTES));
        }
        String text = Utf8.decode(bytes((int) length), 0, (int) length);
        if (text == null) throw damaged("one of its attributes is not UTF-8");
        return text;
    }

    private long length() throws IOException {
        int length = ByteBuffer.wrap(bytes(Short.BYTES)).getChar();
        return length < LONG_LENGTH
                ? length
                : Integer.toUnsignedLong(ByteBuffer.wrap(bytes(Integer.BYTES)).getInt());
    }

    private byte[] bytes(int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) throw cutOff();
        position += count;
        return bytes;
    }

    private BadDataException cutOff() {
        return damaged("it ends too soon");
    }

    private BadDataException damaged(String cause) {
        return new BadDataException(
                "FlowFile %d of the package cannot be read: %s. Check that the package is whole, and of version %d."
                        .formatted(members, cause, magic.length > 0 ? 3 : 2));
    }
}
