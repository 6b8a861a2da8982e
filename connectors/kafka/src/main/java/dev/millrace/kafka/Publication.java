package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.io.IOException;

/** A FlowFile with its messages. Those of large content are made anew, as a stream, whenever they are asked for. */
record Publication(FlowFile file, Messages messages) {
    static Publication of(FlowFile file, MessageMaker maker) throws IOException {
        try {
            return new Publication(file, maker.messages(file));
        } catch (BadDataException e) {
            return new Publication(file, action -> {
                throw e;
            });
        }
    }
}
