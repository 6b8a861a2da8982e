package dev.millrace.kafka;

import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * The messages of demarcated content. They are cut anew as they are sent: that takes less time than it would take the
 * collector to move them about while they waited for their turn.
 */
record Parts(Message envelope, Content content, byte[] demarcator, int maxBytes, long count) implements Messages {
    /** Reads the content through, to count the messages and check their sizes. */
    static Parts of(Message envelope, Content content, byte[] demarcator, int maxBytes) throws IOException {
        long room = maxBytes - envelope.size();
        long count = 0;
        try (InputStream in = content.open()) {
            for (var splitter = new Splitter(in, demarcator, maxBytes); splitter.advance(); count++) {
                if (splitter.length() > room) throw Splitter.tooLarge(count + 1, maxBytes);
            }
        }
        return new Parts(envelope, content, demarcator, maxBytes, count);
    }

    @Override
    public void forEach(Consumer<Message> action) throws IOException {
        try (InputStream in = content.open()) {
            for (var splitter = new Splitter(in, demarcator, maxBytes); splitter.advance(); )
                action.accept(envelope.with(splitter.part()));
        }
    }

    @Override
    public void countByDestination(ObjLongConsumer<Destination> action) {
        if (count > 0) action.accept(envelope.to(), count);
    }
}
