package dev.millrace.flow.model;

import dev.millrace.api.setting.DataSize;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue between two elements of a group, or the ports of the groups directly inside it.
 *
 * @param routes the relationships that it takes; none if it leaves a port or a funnel
 * @param prioritizers NiFi's class names, with or without their package
 */
public record Connection(
        Header header,
        End from,
        End to,
        List<String> routes,
        Options options,
        List<String> prioritizers,
        List<Position> bends)
        implements Element {

    public static final String PRIORITIZER_PACKAGE = "org.apache.nifi.prioritizer.";

    public static final Option<Long> MAX_COUNT =
            new Option<>("Back Pressure Object Threshold", "backPressureObjectThreshold", Long.class, "10000");
    public static final Option<DataSize> MAX_SIZE =
            new Option<>("Back Pressure Size Threshold", "backPressureDataSizeThreshold", DataSize.class, "1 GB");
    public static final Option<Duration> EXPIRY =
            new Option<>("FlowFile Expiration", "flowFileExpiration", Duration.class, "0 sec");
    public static final Option<Balancing> BALANCING =
            new Option<>("Load Balance Strategy", "loadBalanceStrategy", Balancing.class, "DO_NOT_LOAD_BALANCE");
    public static final Option<String> BALANCING_ATTRIBUTE =
            new Option<>("Partitioning Attribute", "partitioningAttribute", String.class, "");
    public static final Option<Compression> COMPRESSION =
            new Option<>("Load Balance Compression", "loadBalanceCompression", Compression.class, "DO_NOT_COMPRESS");
    /** Which bend carries the label. */
    public static final Option<Integer> LABEL_INDEX = new Option<>("Label Index", "labelIndex", Integer.class, "1");

    public static final List<Option<?>> OPTIONS =
            List.of(MAX_COUNT, MAX_SIZE, EXPIRY, BALANCING, BALANCING_ATTRIBUTE, COMPRESSION, LABEL_INDEX);

    /**
     * One end of a connection.
     *
     * @param groupId the group that holds it; needed only where two inner groups have a port with this id
     */
    public record End(String id, @Nullable String groupId) {}

    public enum Balancing {
        DO_NOT_LOAD_BALANCE,
        PARTITION_BY_ATTRIBUTE,
        ROUND_ROBIN,
        SINGLE_NODE
    }

    public enum Compression {
        DO_NOT_COMPRESS,
        COMPRESS_ATTRIBUTES_ONLY,
        COMPRESS_ATTRIBUTES_AND_CONTENT
    }

    public Connection {
        routes = List.copyOf(routes);
        prioritizers = List.copyOf(prioritizers);
        bends = List.copyOf(bends);
    }

    /** Its id is {@code from -> to}, or {@code from [route, route] -> to}. */
    public static Connection of(String fromId, String toId, String... routes) {
        var header = Header.named(fromId + (routes.length == 0 ? "" : " " + List.of(routes)) + " -> " + toId);
        return new Connection(
                header,
                new End(fromId, null),
                new End(toId, null),
                List.of(routes),
                Options.DEFAULTS,
                List.of(),
                List.of());
    }

    public Connection with(Option<?> option, String text) {
        return new Connection(header, from, to, routes, options.with(option, text), prioritizers, bends);
    }

    public Connection between(End source, End target) {
        return new Connection(header, source, target, routes, options, prioritizers, bends);
    }

    public Connection taking(List<String> changed) {
        return new Connection(header, from, to, changed, options, prioritizers, bends);
    }

    public Connection prioritizedBy(String... names) {
        return new Connection(header, from, to, routes, options, List.of(names), bends);
    }
}
