package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.SettingException;
import java.io.IOException;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** NiFi's {@code partitions.HOSTNAME} properties, by which each machine reads partitions of its own. */
public record HostPartitions(Map<String, PartitionList> byHost) {
    public static final String PREFIX = "partitions.";

    static final HostPartitions NONE = new HostPartitions(Map.of());

    /** Picks them from a step's dynamic properties. Each partition, from 0 up, must be with one host. */
    public static HostPartitions among(Map<String, String> properties) {
        var byHost = new LinkedHashMap<String, PartitionList>();
        var claims = new TreeMap<Integer, String>();
        properties.forEach((name, text) -> {
            if (!name.startsWith(PREFIX)) return;
            PartitionList partitions = parse(name, text);
            byHost.put(name.substring(PREFIX.length()), partitions);
            for (int number : partitions.numbers()) {
                String rival = claims.put(number, name);
                if (rival != null)
                    throw new SettingException(
                            name, "partition " + number + " is in \"" + rival + "\" too. Give it to one host.");
            }
        });
        for (int number = 0; number < claims.size(); number++) {
            if (!claims.containsKey(number))
                throw new SettingException(
                        claims.lastEntry().getValue(), "no host has partition " + number + ". Give it to one.");
        }
        return new HostPartitions(byHost);
    }

    private static PartitionList parse(String property, String text) {
        try {
            return PartitionList.parse(text);
        } catch (BadDataException e) {
            throw new SettingException(property, String.valueOf(e.getMessage()));
        }
    }

    /** Those listed under this machine's full name, its name or its address. */
    PartitionList here() throws IOException {
        InetAddress host = InetAddress.getLocalHost();
        for (String name : List.of(host.getCanonicalHostName(), host.getHostName(), host.getHostAddress())) {
            PartitionList partitions = byHost.get(name);
            if (partitions != null) return partitions;
        }
        throw new IOException("partitions are given to " + String.join(", ", byHost.keySet())
                + ", and not to this machine. Add the property \"" + PREFIX + host.getHostName() + "\".");
    }
}
