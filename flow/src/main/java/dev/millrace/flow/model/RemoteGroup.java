package dev.millrace.flow.model;

import java.util.List;

/** A site-to-site link to another NiFi. It is kept so that it can be shown, but does not run. */
public record RemoteGroup(Header header, String targets, List<Port> ports) implements Element {
    public RemoteGroup {
        ports = List.copyOf(ports);
    }
}
