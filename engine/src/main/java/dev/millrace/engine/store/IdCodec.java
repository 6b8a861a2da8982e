package dev.millrace.engine.store;

import dev.millrace.api.FlowFileId;
import org.jspecify.annotations.Nullable;

/** Writes or reads a series of FlowFile ids, each as its difference from the one before. */
public final class IdCodec {
    private static final int NONE = 0;
    private static final int SAME_EPOCH = 1;
    private static final int NEW_EPOCH = 2;

    private long epoch;
    private long serial;

    public void write(Encoder out, @Nullable FlowFileId id) {
        if (id == null) {
            out.tag(NONE);
            return;
        }
        if (id.epoch() == epoch) out.tag(SAME_EPOCH);
        else out.tag(NEW_EPOCH).count(id.epoch());
        out.difference(id.serial() - serial);
        epoch = id.epoch();
        serial = id.serial();
    }

    public @Nullable FlowFileId read(Decoder in) {
        int tag = in.tag();
        if (tag == NONE) return null;
        if (tag == NEW_EPOCH) epoch = in.count();
        serial += in.difference();
        return new FlowFileId(epoch, serial);
    }
}
