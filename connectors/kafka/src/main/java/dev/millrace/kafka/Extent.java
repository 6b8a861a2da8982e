package dev.millrace.kafka;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The messages that have gone into one FlowFile so far. */
final class Extent {
    final ConsumerRecord<byte[], byte[]> first;
    /** The attributes for the headers that they share. */
    final Map<String, String> headers;

    long lastOffset;
    long earliestTimestamp = Long.MAX_VALUE;
    long count;

    Extent(ConsumerRecord<byte[], byte[]> first, Map<String, String> headers) {
        this.first = first;
        this.headers = headers;
    }

    void add(ConsumerRecord<byte[], byte[]> message, int items) {
        lastOffset = message.offset();
        earliestTimestamp = Math.min(earliestTimestamp, message.timestamp());
        count += items;
    }
}
