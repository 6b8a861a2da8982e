package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Calls a step with a parcel outside stateless groups, and decides what follows when a call throws. */
final class Attempt {
    /** A step that fetches can make terabytes of a batch of names. Past this many bytes, the rest of the batch waits. */
    private static final long MOST_GROWTH = 128 << 20;

    private final Walk walk;
    private final Parcel parcel;
    private final List<FlowFile> files;
    private final Node node;
    private long growth;

    /** A step's own retry has made it wait, which needs no bulletin. */
    static final class Held extends RuntimeException {
        private static final long serialVersionUID = 1;

        Held() {
            super("The step waits before it retries");
        }
    }

    /** What became of one call. */
    private record Result(@Nullable Call call, @Nullable Throwable failure) {}

    Attempt(Walk walk, Parcel parcel) {
        this.walk = walk;
        this.parcel = parcel;
        this.files = parcel.files();
        this.node = parcel.link.to;
    }

    static Call orHeld(@Nullable Call call) {
        if (call == null) throw new Held();
        return call;
    }

    /** Offers the first FlowFiles, and returns how many were dealt with. The rest keep their order. */
    int process(int count) {
        if (node.concurrency() > 1 && count > 1) return processSideBySide(count);
        int done = 0;
        while (done < count && (done == 0 || (!node.isYielding() && growth < MOST_GROWTH))) {
            int end = (int) Math.min(count, (long) done + node.callLimit());
            if (node.step instanceof Processor processor) end = done + processor.takes(files.subList(done, end));
            done = conclude(done, end, call(done, end));
            if (done < end) break;
        }
        return done;
    }

    private int processSideBySide(int count) {
        int size = Math.min(node.callLimit(), Math.ceilDiv(count, node.concurrency()));
        var results = new ArrayList<CompletableFuture<Result>>();
        for (int from = 0; from < count; from += size) {
            int start = from;
            int end = Math.min(count, from + size);
            results.add(CompletableFuture.supplyAsync(() -> call(start, end), walk.facilities.workers));
        }
        List<Result> finished = results.stream().map(CompletableFuture::join).toList();
        for (int i = 0; i < finished.size(); i++) {
            int end = Math.min(count, (i + 1) * size);
            int done = conclude(i * size, end, finished.get(i));
            // Later calls have succeeded, so these lose their place.
            if (done < end) walk.books.resting.add(walk.books.parcel(parcel.link, files.subList(done, end)));
        }
        return count;
    }

    private Result call(int from, int to) {
        try {
            return new Result(orHeld(walk.call(parcel, files, from, to)), null);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            return new Result(null, e);
        }
    }

    /** Returns the position up to which the FlowFiles are dealt with. */
    private int conclude(int from, int to, Result result) {
        Throwable failure = result.failure();
        if (failure == null) {
            Call call = requireNonNull(result.call());
            growth += call.bytesOut - call.bytesIn;
            walk.accept(call);
            if (call.outage != null) node.setBack(call.outage);
            return from + call.reached();
        }
        if (failure instanceof Held || Causes.isOutage(failure)) {
            node.setBack(failure);
            return from;
        }
        if (to - from == 1) {
            penalize(files.get(from), failure);
            return to;
        }
        if (node.purity == Purity.PURE) {
            int middle = (from + to) >>> 1;
            int done = conclude(from, middle, call(from, middle));
            return done < middle ? done : conclude(middle, to, call(middle, to));
        }
        node.suspects.set(to - from);
        node.failed(failure, "The batch waits in its queue, and will be offered one FlowFile at a time.");
        return from;
    }

    private void penalize(FlowFile culprit, Throwable failure) {
        var call = new Call(node, parcel.link, List.of(culprit), walk.attempts);
        call.keep(culprit, node.plan.scheduling().penalty());
        call.complete();
        walk.accept(call);
        node.suspects.set(0);
        node.failed(failure, culprit + " waits in its queue, penalized.");
        parcel.link.culprit = culprit + ": " + Causes.describe(failure);
    }
}
