package dev.millrace.http.server;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A request that has been read, on its way to the engine.
 *
 * @param exchange who waits for it to be taken
 * @param attributes what all its parts get, over their own
 * @param address where it came in, for provenance
 * @param isPlain whether its one part is the body as it was sent, not a form's or a package's
 */
record Delivery(
        Exchange exchange,
        Spool spool,
        List<Part> parts,
        Map<String, String> attributes,
        String address,
        boolean isPlain) {
    /** The same data, with another request waiting for it. */
    Delivery confirmedBy(Exchange confirmation) {
        return new Delivery(confirmation, spool, parts, attributes, address, isPlain);
    }

    List<FlowFile> create(Output out) throws IOException {
        var files = new ArrayList<FlowFile>(parts.size());
        for (Part part : parts) files.add(part.create(out).with(attributes));
        return files;
    }

    void send(List<FlowFile> files, Output out) {
        for (FlowFile file : files) {
            out.received(file, address);
            out.send(Route.SUCCESS, file);
        }
    }
}
