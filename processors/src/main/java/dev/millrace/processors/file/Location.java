package dev.millrace.processors.file;

import dev.millrace.api.setting.Choice;

/** Whose disk a file is on, which matters in a cluster. */
public enum Location {
    /** Each node's own: every node reads, and keeps its own state. */
    @Choice("Local")
    LOCAL,
    /** One that all nodes share: only the primary reads, and the state is the cluster's. */
    @Choice("Remote")
    REMOTE
}
