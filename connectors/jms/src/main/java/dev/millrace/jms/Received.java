package dev.millrace.jms;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import java.util.Map;

/** A message, read out of the vendor's client. */
record Received(String type, Bytes body, Map<String, String> attributes) {
    FlowFile toFlowFile(String destination, Output out) {
        FlowFile file = out.create(body).with(attributes).with(ConsumeJMS.ORIGIN, destination, type);
        out.received(file, destination);
        return file;
    }
}
