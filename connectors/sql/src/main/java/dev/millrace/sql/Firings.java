package dev.millrace.sql;

import dev.millrace.api.Context;
import dev.millrace.api.Output;
import java.util.function.BooleanSupplier;

/** Lets a source that never runs dry fire only once while a flow is run until it is idle. */
final class Firings {
    private BooleanSupplier once = () -> false;
    private boolean fired;

    void start(Context context) {
        once = context::runsUntilIdle;
    }

    boolean isSpent() {
        return fired && once.getAsBoolean();
    }

    void fired() {
        fired = true;
    }

    void rewind() {
        fired = false;
    }

    /** Spares the database a query every few milliseconds while it has nothing new. */
    void foundNothing(Output out) {
        if (!once.getAsBoolean()) out.backOff();
    }
}
