package dev.millrace.kafka;

import java.io.IOException;
import java.util.function.Consumer;

/** The messages of one FlowFile. They can be gone through any number of times. */
interface Messages {
    /** @throws BadDataException if a message cannot be made, perhaps after passing on those before it */
    void forEach(Consumer<Message> action) throws IOException;
}
