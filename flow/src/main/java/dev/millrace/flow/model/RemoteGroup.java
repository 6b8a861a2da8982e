package dev.millrace.flow.model;

import java.time.Duration;
import java.util.List;

/** A site-to-site link to another NiFi. It is kept so that it can be shown, but does not run. */
public record RemoteGroup(Header header, String targets, Options options, List<Port> ports) implements Element {
    public static final List<Option<?>> OPTIONS = List.of(
            new Option<>("Transport Protocol", "transportProtocol", String.class, "RAW"),
            new Option<>("Communications Timeout", "communicationsTimeout", Duration.class, "30 sec"),
            new Option<>("Yield Duration", "yieldDuration", Duration.class, "10 sec"),
            new Option<>("Local Network Interface", "localNetworkInterface", String.class, ""),
            new Option<>("Proxy Host", "proxyHost", String.class, ""),
            new Option<>("Proxy Port", "proxyPort", Integer.class, ""),
            new Option<>("Proxy User", "proxyUser", String.class, ""));

    public RemoteGroup {
        ports = List.copyOf(ports);
    }

    public RemoteGroup(Header header, String targets, List<Port> ports) {
        this(header, targets, Options.DEFAULTS, ports);
    }
}
