package dev.millrace.kafka;

import java.io.IOException;
import java.util.List;

/** Where a PublishKafka step sends its batches. */
interface Outlet {
    /** Sends each delivery or gives it up. */
    void publish(List<Delivery> batch) throws IOException;
}
