package dev.millrace.flow.read;

import dev.millrace.flow.model.Location;
import java.util.Map;
import java.util.TreeMap;

/** Reads a NiFi Registry's list of buckets or of flows. */
public final class RegistryListing {
    private RegistryListing() {}

    /** @throws UnreadableFlowException if it is not JSON, or is past a limit */
    public static Map<String, String> idsByName(String url, byte[] content) {
        FlowBytes.checkSize(content, new Location(url, 0));
        var ids = new TreeMap<String, String>();
        for (Tree item : TreeParser.json(url, content).items())
            ids.put(item.get("name").text(""), item.get("identifier").text(""));
        return ids;
    }
}
