package dev.millrace.stores;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The core of every Put step. A subclass writes one FlowFile so that readers see all of it or none; this routes it, and
 * lets the rest of a batch wait when the store goes away.
 */
public abstract class PutStep extends StoreStep implements Sink<FlowFile> {
    /**
     * @param file the FlowFile, with the attributes that writing gave it
     * @param address where it now is, with no secret; null if it was passed over on purpose
     */
    public record Written(FlowFile file, @Nullable String address, Route route) {
        public static Written at(String address, FlowFile file) {
            return new Written(file, address, Route.SUCCESS);
        }

        public static Written passedOver(FlowFile file, Route route) {
            return new Written(file, null, route);
        }
    }

    /**
     * Returns once the store has it durably. If it throws, it has left nothing behind that it could clear away.
     *
     * @throws StoreException if the store refuses
     * @throws OutageException if it is away
     */
    protected abstract Written put(FlowFile file) throws IOException;

    /** Records are printed here, on all cores, since a store wants to know the length first. */
    @Override
    public final FlowFile prepare(FlowFile file) {
        file.content().size();
        return file;
    }

    @Override
    public int batchLimit() {
        return 64;
    }

    @Override
    public final void write(List<FlowFile> batch, Output out) throws IOException {
        transferEach(batch, out, file -> send(put(file), out));
    }

    private static void send(Written written, Output out) {
        if (written.address() != null) out.delivered(written.file(), written.address());
        out.send(written.route(), written.file());
    }
}
