package dev.millrace.broker.registry;

import java.io.IOException;
import java.util.List;

/** Where the registry keeps its changes, in order. */
interface Log {
    /** Returns once the entry is stored. If it throws, the entry may still turn up. */
    void append(byte[] entry) throws IOException;

    /** All that has been stored since the last call. */
    List<byte[]> unread() throws IOException;
}
