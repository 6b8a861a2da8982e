package dev.millrace.redis;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import redis.clients.jedis.HostAndPort;

/** A Connection String: addresses, with commas between them. */
public record Servers(Set<HostAndPort> addresses) {
    private static final Pattern ADDRESS = Pattern.compile("(\\[[\\p{XDigit}:.]+]|[\\w.-]+)\\s*:\\s*(\\d{1,5})");

    public static Servers parse(String text) {
        var addresses = new LinkedHashSet<HostAndPort>();
        for (String address : text.split(",", -1)) {
            Matcher match = ADDRESS.matcher(address.strip());
            int port = match.matches() ? Integer.parseInt(match.group(2)) : 0;
            if (port < 1 || port > 65_535) {
                // The text is not quoted, since a URL may hold a password.
                throw new IllegalArgumentException("Address " + (addresses.size() + 1) + " is not a host and a port."
                        + " Write it as redis.example.org:6379, with no redis:// and no password.");
            }
            addresses.add(new HostAndPort(match.group(1), port));
        }
        return new Servers(addresses);
    }

    @Override
    public String toString() {
        return addresses.stream().map(HostAndPort::toString).collect(Collectors.joining(", "));
    }
}
