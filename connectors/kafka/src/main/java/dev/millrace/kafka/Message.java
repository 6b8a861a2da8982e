package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A message that is ready to be sent. A null value is a tombstone. */
record Message(Destination to, byte @Nullable [] key, byte @Nullable [] value, List<Header> headers)
        implements Messages {
    /** The most that Kafka's batch and record formats add to a lone message, and to each of its headers. */
    private static final int OVERHEAD = 97;

    private static final int HEADER_OVERHEAD = 10;

    @Override
    public void forEach(Consumer<Message> action) {
        action.accept(this);
    }

    Message with(byte @Nullable [] newValue) {
        return new Message(to, key, newValue, headers);
    }

    /** No less than what the producer compares with its {@code max.request.size}. */
    long size() {
        long size = OVERHEAD + length(key) + length(value);
        for (int i = 0; i < headers.size(); i++) {
            Header header = headers.get(i);
            size += HEADER_OVERHEAD + header.key().getBytes(UTF_8).length + length(header.value());
        }
        return size;
    }

    boolean saysTheSameAs(Message other) {
        return to.equals(other.to) && Arrays.equals(key, other.key) && Arrays.equals(value, other.value);
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
