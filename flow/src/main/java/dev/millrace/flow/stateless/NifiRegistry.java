package dev.millrace.flow.stateless;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.RegistryListing;
import dev.millrace.flow.text.Hints;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads flows from a NiFi Registry. */
final class NifiRegistry implements FlowRegistry {
    private static final int MAX_PARTS = 100;

    private final String buckets;
    private final Download download;
    private int parts;

    NifiRegistry(String url, Download download) {
        this.buckets = url.replaceFirst("(/nifi-registry(-api)?)?/*$", "") + "/nifi-registry-api/buckets";
        this.download = download;
    }

    @Override
    public Flow load(String bucket, String flow, @Nullable Integer version) throws IOException {
        String bucketId = idOf("bucket", bucket, buckets);
        String flowId = idOf("flow", flow, buckets + "/" + segment(bucketId) + "/flows");
        return snapshot(bucketId, flowId, version == null ? "latest" : version.toString());
    }

    private String idOf(String kind, String name, String url) throws IOException {
        Map<String, String> ids = RegistryListing.idsByName(Download.safe(url), download.get(url));
        String id = ids.get(name);
        if (id != null) return id;
        throw new IOException(
                "the registry has no " + kind + " \"" + name + "\". " + Hints.nearestOrAll(name, ids.keySet()));
    }

    private Flow snapshot(String bucketId, String flowId, String version) throws IOException {
        if (++parts > MAX_PARTS)
            throw new IOException(
                    "the flow is made of more than " + MAX_PARTS + " versioned flows, which is the limit.");
        String url = buckets + "/" + segment(bucketId) + "/flows/" + segment(flowId) + "/versions/" + segment(version);
        Flow flow = FlowReader.read(Download.safe(url), download.get(url));
        var contexts = new LinkedHashMap<String, ParameterContext>();
        for (ParameterContext context : flow.contexts()) contexts.put(context.name(), context);
        Group root = filledIn(flow.root(), contexts);
        return new Flow(root, List.copyOf(contexts.values()), flow.externalServices());
    }

    /** A snapshot only names the groups inside it that have versions of their own. */
    private Group filledIn(Group group, Map<String, ParameterContext> contexts) throws IOException {
        String[] coordinates = group.options().text(Group.REGISTRY_FLOW).split("/", -1);
        if (group.elements().isEmpty() && coordinates.length == 3) {
            Flow part = snapshot(coordinates[0], coordinates[1], coordinates[2]);
            for (ParameterContext context : part.contexts()) contexts.putIfAbsent(context.name(), context);
            return (Group) part.root().with(group.header());
        }
        var elements = new ArrayList<Element>();
        for (Element element : group.elements())
            elements.add(element instanceof Group inner ? filledIn(inner, contexts) : element);
        return group.withElements(elements);
    }

    private static String segment(String id) {
        return URLEncoder.encode(id, UTF_8);
    }
}
