package dev.millrace.flow.yaml;

import dev.millrace.api.setting.DataSize;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.UnreadableFlowException;

/** What one flow may still take, with its aliases expanded and its included files. */
final class Budget {
    static final int MAX_BYTES = 16 << 20;
    static final int MAX_VALUES = 1_000_000;
    /** Long text counts as several values, so that aliases cannot multiply it without bound. */
    static final int CHARACTERS_PER_VALUE = 64;

    private long bytes;
    private long values;

    void spendBytes(int count, Location place) {
        bytes += count;
        if (bytes <= MAX_BYTES) return;
        throw new UnreadableFlowException(
                place,
                "the flow, with the files that it includes, is larger than " + new DataSize(MAX_BYTES)
                        + ", which is the limit. Split the flow.");
    }

    void spendValues(long count, Location place) {
        values += count;
        if (values <= MAX_VALUES) return;
        throw new UnreadableFlowException(
                place,
                "the flow, with its aliases and included files, has more than " + MAX_VALUES
                        + " values, which is the limit. Split the flow.");
    }

    long values() {
        return values;
    }
}
