package dev.millrace.kafka;

import dev.millrace.api.Output;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Makes FlowFiles of consumed messages. */
interface Packer {
    /** Takes one or more messages of one partition, in order. */
    void pack(List<ConsumerRecord<byte[], byte[]>> messages, Output out) throws IOException;
}
