package dev.millrace.server.http;

import java.util.Locale;

/** What a caller may do. Each role may do all that those before it may. */
public enum Role {
    /** Sees the flow and its statistics, but no content and no attribute values. */
    VIEWER,
    /** Also sees data, starts and stops steps, empties queues and replays. */
    OPERATOR,
    /** Also changes the flow, its parameters and versions, and the users. A flow can run commands on the machine. */
    EDITOR;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
