package dev.millrace.flow.read;

import dev.millrace.flow.model.Location;

/** A file that cannot be taken as a flow at all. The message says where and why. */
public final class UnreadableFlowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Location location;

    public UnreadableFlowException(Location location, String reason) {
        super(location + ": " + reason);
        this.location = location;
    }

    public Location location() {
        return location;
    }
}
