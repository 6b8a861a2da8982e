package dev.millrace.stores;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Step;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A step that goes to a store once for each FlowFile. Unless it says otherwise, what is refused goes to {@code failure}. */
public abstract class StoreStep implements Step {
    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        out.failPenalized(Route.FAILURE, file, refusal.getMessage());
    }

    final void transferEach(List<FlowFile> batch, Output out, Transfers.Transfer transfer) throws IOException {
        Transfers.each(batch, out, transfer, (file, refusal) -> turnAway(file, refusal, out));
    }
}
