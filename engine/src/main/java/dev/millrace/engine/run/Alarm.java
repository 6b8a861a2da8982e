package dev.millrace.engine.run;

import dev.millrace.api.Processor;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A call with no input, which a processor asked for by {@link Processor#alarm}. */
record Alarm(Call call) implements Intake {
    static Optional<Instant> of(Node node) {
        return node.step instanceof Processor processor ? processor.alarm() : Optional.empty();
    }

    /** Returns the milliseconds until the next is due. */
    static long ringIfDue(Lane lane) throws IOException {
        Node node = lane.node;
        Optional<Instant> alarm = of(node);
        if (alarm.isEmpty() || !node.isRunning()) return Signal.NEVER;
        long wait = alarm.get().toEpochMilli() - lane.facilities.now();
        if (wait > 0) return wait;
        Call call;
        node.tasks.acquireUninterruptibly();
        try {
            call = Call.make(node, null, List.of(), Map.of(), out -> ((Processor) node.step).process(List.of(), out));
        } finally {
            node.tasks.release();
        }
        if (call != null && !call.isEmpty()) lane.launchWithinFiring(new Alarm(call), 1);
        else if (call != null) call.close();
        return 0;
    }

    @Override
    public void begin(Walk walk) {
        walk.borrow(call);
    }

    @Override
    public List<Call> calls() {
        return List.of(call);
    }

    @Override
    public void committed() {
        call.close();
    }

    @Override
    public void rolledBack() {
        call.close();
    }
}
