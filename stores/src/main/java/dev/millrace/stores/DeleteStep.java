package dev.millrace.stores;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import java.io.IOException;
import java.util.List;

/** The core of every Delete step. A subclass deletes what one FlowFile names; this routes it. */
public abstract class DeleteStep extends StoreStep implements Processor {
    /**
     * Returns once it is gone, or if it was not there.
     *
     * @throws StoreException if the store refuses
     * @throws OutageException if it is away
     */
    protected abstract void delete(FlowFile file) throws IOException;

    @Override
    public final Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public final void process(List<FlowFile> batch, Output out) throws IOException {
        transferEach(batch, out, file -> deleteAndSend(file, out));
    }

    private void deleteAndSend(FlowFile file, Output out) throws IOException {
        delete(file);
        out.send(Route.SUCCESS, file);
    }
}
