package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.TransactionalSink;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.plan.NodePlan;
import java.io.IOException;
import java.time.Instant;
import java.util.AbstractList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A walk inside a stateless group: nothing rests until it has left the group, and any failure fails all of it. */
final class StatelessWalk extends Walk {
    private static final int MAX_BATCH = 8192;

    private final Deadline deadline;
    private final Map<Node, Bins> bins = new TreeMap<>(Comparator.comparingInt(node -> node.rank));
    private final Queue<Postponed> postponed = new PriorityQueue<>(Comparator.comparingLong(Postponed::due));
    private final Map<LiveGroup, Map<String, String>> batchAttributes = new HashMap<>();
    private boolean hadEffect;
    private boolean overdue;

    private record Postponed(long due, Parcel parcel) {}

    /** Data has reached a failure port. */
    static final class FailurePortReached extends BadDataException {
        private static final long serialVersionUID = 1;

        final transient Node port;

        FailurePortReached(Link link, FlowFile file) {
            super(file + " reached the failure port \"" + link.to.plan.name() + "\". "
                    + Objects.requireNonNullElse(file.attribute(Output.FAILURE_REASON), "It came by " + link + "."));
            this.port = link.to;
        }
    }

    StatelessWalk(LiveGroup scope, Facilities facilities) {
        super(facilities);
        this.deadline = new Deadline(requireNonNull(scope.plan.stateless()).timeout(), facilities.timer);
    }

    @Override
    void ahead() throws IOException, InterruptedException {
        deadline.run(() -> {
            for (Node node = next(this::isPure); node != null; node = next(this::isPure)) visit(node);
            waiting.keySet().forEach(this::prepare);
        });
    }

    @Override
    void inTurn(Run run) throws IOException, InterruptedException {
        try {
            deadline.run(() -> {
                while (proceed(run)) deadline.check();
            });
        } finally {
            bins.values().forEach(Bins::clear);
        }
    }

    @Override
    void arrive(Parcel parcel) {
        Link link = parcel.link;
        if (parcel.size() == 0) return;
        if (!link.isStateless()) {
            books.resting.add(parcel);
        } else if (link.to.plan.kind() == NodePlan.Kind.FAILURE_PORT) {
            current = null;
            throw new FailurePortReached(link, parcel.files().getFirst());
        } else if (parcel.delay.isZero()) {
            await(parcel);
        } else {
            postponed.add(new Postponed(facilities.now() + parcel.delay.toMillis(), parcel));
        }
    }

    /** A rollback goes back to the source, so what it gave need not stay in memory until the commit. */
    @Override
    boolean mayBeRepeated() {
        return false;
    }

    @Override
    void absorb(Walk later) {
        super.absorb(later);
        postponed.addAll(((StatelessWalk) later).postponed);
        batchAttributes.clear();
    }

    boolean hadEffect() {
        return hadEffect;
    }

    /** In place of a failed walk: its input leaves by the failure port as it came, or else waits, penalized. */
    void turnAway(QueueIntake intake, Throwable failure) {
        Node port = failure instanceof FailurePortReached reached && reached.port.canRun() ? reached.port : null;
        List<FlowFile> files = intake.files();
        var call = new Call(port != null ? port : intake.link.to, intake.link, files, Map.of());
        for (FlowFile file : files) {
            if (port == null) call.keep(file, intake.link.to.plan.scheduling().penalty());
            else call.send(EngineOptions.PORT, file.with(Output.FAILURE_REASON, Causes.describe(failure)));
        }
        call.complete();
        accept(call);
        if (port == null) intake.link.culprit = Causes.describe(failure);
    }

    /** In place of a failed walk: carries what a call sent out of the group, with no time limit, since only ports are left. */
    void leave(Call call) throws IOException, InterruptedException {
        accept(call);
        for (Node port = next(any -> true); port != null; port = next(any -> true)) {
            for (var arrived : collect(port).entrySet()) {
                Parcel parcel = join(arrived.getKey(), arrived.getValue());
                accept(Attempt.orHeld(call(parcel, parcel.files(), 0, parcel.size())));
            }
        }
    }

    /** Does the next piece of work. Returns false when there is none. */
    private boolean proceed(Run run) throws IOException, InterruptedException {
        Node node = next(candidate -> !(candidate.step instanceof TransactionalSink) || unfilled() == null);
        if (node != null) {
            visit(node);
            return true;
        }
        long now = facilities.now();
        if (!postponed.isEmpty()) {
            if (postponed.element().due() <= now) resume(postponed.remove().parcel());
            else pauseFor(postponed.element().due());
            return true;
        }
        for (Bins open : bins.values()) {
            open.closeAged(now);
            // Under steady input some bin is always young, so the oldest one's age limit is the run's.
            overdue |= combineClosed(open);
        }
        if (next(candidate -> !(candidate.step instanceof TransactionalSink)) != null) return true;
        Bins unfilled = unfilled();
        if (unfilled == null) return !waiting.isEmpty();
        // A quarter of the time is kept for what follows the bins.
        long spare = deadline.left().minus(deadline.limit().dividedBy(4)).toMillis();
        long untilAged = bins.values().stream().mapToLong(Bins::nextDue).min().orElseThrow() - now;
        if (overdue || spare <= 0 || !run.absorbNext(Math.min(spare, untilAged))) {
            overdue = true;
            unfilled.flush(true, now);
            combineClosed(unfilled);
        }
        return true;
    }

    /** Sleeps until the time, or for a part of the way. */
    private void pauseFor(long due) throws InterruptedException {
        facilities.options.listener().pausing(Instant.ofEpochMilli(due));
        Thread.sleep(Math.clamp(due - facilities.now(), 1, 100));
    }

    /** The first gatherer with open bins. While there is one, the transaction is not begun, lest it time out. */
    private @Nullable Bins unfilled() {
        return bins.values().stream()
                .filter(open -> !open.open().isEmpty())
                .findFirst()
                .orElse(null);
    }

    private boolean isPure(Node node) {
        return node.purity == Purity.PURE && !(node.step instanceof Gatherer);
    }

    /** The first step of the kind that has input. A Batch Output port is ready only when its group has finished. */
    private @Nullable Node next(Predicate<Node> kind) {
        for (Node node : waiting.keySet()) {
            if (kind.test(node) && !(node.group.isBatchExit(node) && isBusy(node.group))) return node;
        }
        return null;
    }

    private boolean isBusy(LiveGroup group) {
        return group.nodes.stream()
                        .anyMatch(node -> (waiting.containsKey(node) && !group.isBatchExit(node))
                                || (bins.containsKey(node)
                                        && !bins.get(node).open().isEmpty()))
                || postponed.stream().anyMatch(entry -> group.links.contains(entry.parcel().link));
    }

    private void resume(Parcel parcel) {
        if (parcel.attempts > 0) parcel.files().forEach(file -> attempts.put(file.id(), parcel.attempts));
        await(parcel);
    }

    private void visit(Node node) throws IOException, InterruptedException {
        current = node;
        if (!node.canRun())
            throw new IOException("Data has reached a step that cannot take it: " + Hindrance.blockage(node));
        hadEffect |= node.purity == Purity.EFFECT;
        Map<String, String> added = node.group.isBatchExit(node) ? batchAttributes(node.group) : Map.of();
        for (var arrived : collect(node).entrySet()) {
            List<Parcel> parcels = arrived.getValue();
            if (parcels.stream().noneMatch(Parcel::isSpilled)) parcels = List.of(join(arrived.getKey(), parcels));
            for (Parcel parcel : parcels) {
                List<FlowFile> files = parcel.files();
                if (node.step instanceof Gatherer gatherer) gather(parcel, gatherer);
                else process(parcel, added.isEmpty() ? files : withAttributes(files, added));
                // Retries are counted per step.
                if (!attempts.isEmpty()) files.forEach(file -> attempts.remove(file.id()));
                consumed(parcel);
            }
        }
        Bins open = bins.get(node);
        if (open != null) {
            open.closeEnough(facilities.now());
            combineClosed(open);
        }
    }

    private void process(Parcel parcel, List<FlowFile> files) throws IOException, InterruptedException {
        Node node = parcel.link.to;
        for (int from = 0; from < files.size(); deadline.check()) {
            int to = batchEnd(files, from, node.callLimit(), parcel.isSpilled());
            try {
                Call call = call(parcel, files, from, to);
                if (call != null) {
                    accept(call);
                    from += call.reached();
                    if (call.outage != null) throw call.outage;
                    continue;
                }
            } catch (OutageException e) {
                // A rollback would repeat what the step has done, so it waits for as long as the time-out allows.
                if (from == 0 || !isWorthWaiting(node, e)) throw e;
                node.failed(e, "The run waits, since a rollback would repeat what the step has done.");
                node.backOff();
            }
            while (node.isYielding()) pauseFor(node.yieldsUntil());
        }
    }

    /** A transaction takes back what its sinks have written. */
    private static boolean isWorthWaiting(Node node, OutageException outage) {
        return node.purity == Purity.EFFECT
                && !(node.step instanceof TransactionalSink)
                && !(outage instanceof MisconfiguredException);
    }

    /** A spilled parcel comes back into memory a modest piece at a time. */
    private int batchEnd(List<FlowFile> files, int from, int limit, boolean spilled) {
        int end = (int) Math.min(files.size(), (long) from + (spilled ? Math.min(limit, MAX_BATCH) : limit));
        long weight = 0;
        for (int index = from; spilled && index < end; index++) {
            weight += Memory.weight(files.get(index));
            if (weight > facilities.memory.share() / 4) return index + 1;
        }
        return end;
    }

    private void gather(Parcel parcel, Gatherer gatherer) throws IOException {
        Bins open = bins.computeIfAbsent(parcel.link.to, node -> new Bins(gatherer));
        long now = facilities.now();
        for (FlowFile file : parcel.files()) {
            Bins.Bin bin = open.add(parcel.link, file, 0, 0, now);
            if (parcel.attempts > 0) bin.attempts.put(file.id(), parcel.attempts);
            if (!open.closed().isEmpty()) combineClosed(open);
        }
    }

    private boolean combineClosed(Bins open) throws IOException {
        boolean any = !open.closed().isEmpty();
        while (!open.closed().isEmpty()) {
            Bins.Bin bin = open.closed().remove();
            books.own(bin.members);
            current = bin.members.link.to;
            accept(Attempt.orHeld(combine(bin)));
            bin.members.release();
        }
        return any;
    }

    private Map<String, String> batchAttributes(LiveGroup group) {
        return batchAttributes.computeIfAbsent(
                group,
                first -> group.batchAttributes(port -> waiting.getOrDefault(port, List.of()).stream()
                        .mapToLong(Parcel::size)
                        .sum()));
    }

    private static List<FlowFile> withAttributes(List<FlowFile> files, Map<String, String> added) {
        return new AbstractList<>() {
            @Override
            public FlowFile get(int index) {
                return files.get(index).with(added);
            }

            @Override
            public int size() {
                return files.size();
            }
        };
    }
}
