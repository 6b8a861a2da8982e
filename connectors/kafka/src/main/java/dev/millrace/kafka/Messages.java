package dev.millrace.kafka;

import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/** The messages of one FlowFile. They can be gone through any number of times. */
interface Messages {
    /** @throws BadDataException if a message cannot be made, perhaps after passing on those before it */
    void forEach(Consumer<Message> action) throws IOException;

    /** Tells how many go where. A destination may come more than once. Throws as {@link #forEach} does. */
    default void countByDestination(ObjLongConsumer<Destination> action) throws IOException {
        forEach(message -> action.accept(message.to(), 1));
    }
}
