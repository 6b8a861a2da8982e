package dev.millrace.processors.record;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Writes;
import java.util.List;
import java.util.Set;

/** Sends each FlowFile two ways, marked so that JoinEnrichment can bring the two together again. */
@Component(
        nifi = "org.apache.nifi.processors.standard.ForkEnrichment",
        routes = {"original: The input.", "enrichment: A copy, to be turned into what is to be added."})
public record ForkEnrichment(Settings settings) implements Processor {
    private static final Route ENRICHMENT = new Route("enrichment");

    /** A UUID that the two FlowFiles share. */
    @Writes
    static final String GROUP_ID = "enrichment.group.id";
    /** {@code ORIGINAL} or {@code ENRICHMENT}. */
    @Writes
    static final String ROLE = "enrichment.role";

    static final String ORIGINAL_ROLE = "ORIGINAL";
    static final String ENRICHMENT_ROLE = "ENRICHMENT";
    private static final AttributeNames MARKS = AttributeNames.of(GROUP_ID, ROLE);

    public record Settings() {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.ORIGINAL, ENRICHMENT);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) {
            var group = FlowFileId.next();
            out.send(Route.ORIGINAL, file.with(MARKS, group, ORIGINAL_ROLE));
            out.send(ENRICHMENT, file.child(file.content()).with(MARKS, group, ENRICHMENT_ROLE));
        }
    }
}
