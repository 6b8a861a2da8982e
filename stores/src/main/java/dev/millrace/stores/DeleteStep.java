package dev.millrace.stores;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The core of every Delete step. A subclass deletes what one FlowFile names; this routes it. */
public abstract class DeleteStep implements Processor {
    /**
     * Returns once it is gone, or if it was not there.
     *
     * @throws StoreException if the store refuses
     * @throws OutageException if it is away
     */
    protected abstract void delete(FlowFile file) throws IOException;

    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        out.failPenalized(Route.FAILURE, file, refusal.getMessage());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public final Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public final void process(List<FlowFile> batch, Output out) throws IOException {
        Transfers.each(batch, out, file -> deleteAndSend(file, out), (file, refusal) -> turnAway(file, refusal, out));
    }

    private void deleteAndSend(FlowFile file, Output out) throws IOException {
        delete(file);
        out.send(Route.SUCCESS, file);
    }
}
