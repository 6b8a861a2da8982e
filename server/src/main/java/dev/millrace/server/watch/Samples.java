package dev.millrace.server.watch;

import dev.millrace.api.Bytes;
import dev.millrace.engine.Tapped;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Routes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Keeps the latest of what taps and previews have shown, so that its content can be looked at. */
final class Samples implements Endpoints {
    private static final long MAX_BYTES = 32 << 20;

    private final ContentViewer viewer;
    private final UnaryOperator<String> naming;
    private final SequencedMap<String, Specimen> kept = new LinkedHashMap<>();
    private long bytes;

    /** @param naming makes an id one that other nodes know to be this node's */
    Samples(ContentViewer viewer, UnaryOperator<String> naming) {
        this.naming = naming;
        this.viewer = viewer;
    }

    @Override
    public void declare(Routes routes) {
        viewer.declare(
                routes,
                "/api/samples/{id}/content",
                "the content of a FlowFile from a tap or a preview",
                request -> find(request.path("id")));
    }

    FlowFileView keep(Tapped sample) throws IOException {
        // A copy, since the content may be a slice that would hold on to a much larger array.
        var content = Bytes.of(sample.file().content().bytes().toArray());
        var specimen = new Specimen(sample.file().attributes(), content, sample.size());
        String id = naming.apply(UUID.randomUUID().toString());
        synchronized (this) {
            kept.put(id, specimen);
            bytes += weight(specimen);
            while (bytes > MAX_BYTES) bytes -= weight(kept.pollFirstEntry().getValue());
        }
        return FlowFileView.of(specimen, "samples/" + id + "/content");
    }

    private synchronized Specimen find(String id) {
        Specimen specimen = kept.get(id);
        if (specimen == null) throw Refusal.notFound("This sample has made way for newer ones. Tap or preview again.");
        return specimen;
    }

    private static long weight(Specimen specimen) {
        return specimen.content().size()
                + specimen.attributes().entrySet().stream()
                        .mapToLong(attribute -> 128L
                                + attribute.getKey().length()
                                + attribute.getValue().length())
                        .sum();
    }
}
