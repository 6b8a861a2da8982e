package dev.millrace.processors.content;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A processor that cuts each FlowFile into numbered parts, and sends all of them or none. */
public abstract class Splitter implements Processor {
    /** A UUID that all splits of one input share, with the input. */
    @Writes
    static final String IDENTIFIER = Fragments.IDENTIFIER;
    /** The number of the split, from 0. */
    @Writes
    static final String INDEX = Fragments.INDEX;
    /** The number of splits. The input gets it too. */
    @Writes
    static final String COUNT = Fragments.COUNT;
    /** The input's {@code filename}. */
    @Writes
    static final String ORIGINAL_FILENAME = Fragments.ORIGINAL_FILENAME;

    private final Route parts;

    protected Splitter(String routeOfParts) {
        parts = new Route(routeOfParts);
    }

    /** Cuts the FlowFile up, in the same way each time. It makes new content with the room that the splits give. */
    protected abstract void cut(FlowFile file, Splits splits) throws IOException;

    @Override
    public final Set<Route> routes() {
        return Set.of(parts, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public final void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> Splits.send(file, parts, out, this));
    }
}
