package dev.millrace.stores;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import java.io.IOException;
import java.util.List;

/** The loop of a step that goes to a store once for each FlowFile. */
public final class Transfers {
    private Transfers() {}

    /** Routes one FlowFile, or throws and has routed nothing. */
    public interface Transfer {
        void of(FlowFile file) throws IOException;
    }

    /** Routes a FlowFile that the store has refused. */
    public interface Refusals {
        void turnAway(FlowFile file, StoreException refusal);
    }

    /** Bad data and refusals do not end the batch. An outage does: what was done counts, and the rest waits. */
    public static void each(List<FlowFile> batch, Output out, Transfer transfer, Refusals refusals) throws IOException {
        for (FlowFile file : batch) {
            try {
                transfer.of(file);
            } catch (StoreException e) {
                refusals.turnAway(file, e);
            } catch (BadDataException e) {
                out.failPenalized(Route.FAILURE, file, requireNonNull(e.getMessage()));
            } catch (OutageException e) {
                // Throwing would write the earlier ones again, and they would then be in their own way.
                out.leaveRest(e);
                return;
            }
        }
    }
}
