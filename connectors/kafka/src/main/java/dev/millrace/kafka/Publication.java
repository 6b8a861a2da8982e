package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.util.ArrayList;

/** A FlowFile with its messages. Those of large content are made anew, as a stream, whenever they are asked for. */
record Publication(FlowFile file, Messages messages) {
    private static final long HELD_LIMIT = 8 << 20;

    static Publication of(FlowFile file, MessageMaker maker) throws IOException {
        try {
            Messages messages = maker.messages(file);
            if (!file.content().inMemory() || file.content().estimatedSize() > HELD_LIMIT)
                return new Publication(file, messages);
            var held = new ArrayList<Message>();
            messages.forEach(held::add);
            return new Publication(file, held::forEach);
        } catch (BadDataException e) {
            return new Publication(file, action -> {
                throw e;
            });
        }
    }
}
