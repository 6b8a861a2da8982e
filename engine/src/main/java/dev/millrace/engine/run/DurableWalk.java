package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Purity;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.store.Positions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A walk outside stateless groups: what cannot go on now rests in its connection's queue. */
final class DurableWalk extends Walk {
    private final boolean callerWaits;

    /** Its balanced output is left for the commit, which sends it together with the state of its source. */
    private final boolean ofPrimary;

    /** The connections that it has gone through without resting, upstream first. */
    private final Set<Link> passed = new LinkedHashSet<>();

    /** Steps whose output follows an outside effect. A second one would make a crash repeat the first. */
    private final Set<Node> afterEffect = new HashSet<>();

    private boolean inTurn;
    private boolean heldUp;
    private int returned;

    DurableWalk(Facilities facilities, boolean callerWaits, boolean ofPrimary) {
        super(facilities);
        this.ofPrimary = ofPrimary;
        this.callerWaits = callerWaits;
    }

    @Override
    void ahead() {
        for (Node node = next(null); node != null; node = next(node)) {
            if (node.purity == Purity.PURE) {
                visit(node);
                heldUp |= waiting.containsKey(node);
            } else if (node.isOpen() && !callerWaits) {
                prepare(node);
            }
        }
    }

    @Override
    void inTurn(Run run) {
        inTurn = true;
        for (Node node = next(null); node != null; node = next(node)) visit(node);
        for (List<Parcel> parcels : waiting.values()) {
            for (Parcel parcel : parcels) {
                if (parcel.link == origin) returned += parcel.size();
                else books.resting.add(parcel);
            }
        }
        waiting.clear();
    }

    @Override
    void arrive(Parcel parcel) {
        if (parcel.delay.isZero() && !parcel.link.alwaysRests()) await(parcel);
        else if (parcel.size() > 0) books.resting.add(parcel);
    }

    /** Whether an earlier run has since rested on a connection that this one went through, and was so overtaken. */
    boolean hasOvertaken() {
        return passed.stream().anyMatch(link -> link.queue.hasBacklog());
    }

    /** Whether the next run can share this one's calls of impure steps, with no change of order. */
    boolean canAbsorb(DurableWalk later) {
        return !heldUp
                && origin == later.origin
                && !later.hasOvertaken()
                && later.waiting.keySet().stream()
                        .allMatch(node -> countAt(node) + later.countAt(node) <= node.runLimit());
    }

    @Override
    void absorb(Walk later) {
        super.absorb(later);
        heldUp = ((DurableWalk) later).heldUp;
    }

    boolean hadEffect() {
        return !afterEffect.isEmpty();
    }

    /** How many of the last FlowFiles taken from the queue were not dealt with. */
    int returned() {
        return returned;
    }

    private @Nullable Node next(@Nullable Node after) {
        return after != null ? waiting.higherKey(after) : waiting.isEmpty() ? null : waiting.firstKey();
    }

    private long countAt(Node node) {
        return waiting.getOrDefault(node, List.of()).stream()
                .mapToLong(Parcel::size)
                .sum();
    }

    private void visit(Node node) {
        Map<Link, List<Parcel>> arrived = collect(node);
        if (node.step instanceof Gatherer gatherer) {
            boolean clear = node.inputs.stream().noneMatch(link -> link.queue.hasBacklog())
                    && arrived.entrySet().stream().allMatch(each -> mayPass(each.getKey(), each.getValue()));
            if (clear) gather(node, gatherer, arrived);
            else arrived.values().forEach(parcels -> parcels.forEach(this::await));
            return;
        }
        arrived.forEach((link, parcels) -> {
            if (mayPass(link, parcels)) process(join(link, parcels));
            else parcels.forEach(this::await);
        });
    }

    private boolean mayPass(Link link, List<Parcel> parcels) {
        Node node = link.to;
        if (link == origin) return !node.isYielding();
        if (ofPrimary && node.step instanceof Cluster.Sender) return false;
        if (parcels.stream().anyMatch(Parcel::isSpilled) || !link.isClear()) return false;
        if (node.purity == Purity.EFFECT && (callerWaits || afterEffect.contains(link.from))) return false;
        // Near a threshold, runs go one by one, so that they do not all claim the same room.
        return inTurn || node.room() / Lane.MAX_RUNS >= parcels.getFirst().size();
    }

    private void pass(Link link) {
        if (link != origin) passed.add(link);
        if (link.to.purity == Purity.EFFECT || afterEffect.contains(link.from)) afterEffect.add(link.to);
    }

    private void process(Parcel parcel) {
        Link link = parcel.link;
        pass(link);
        long limit = Math.min(link.to.runLimit(), link == origin ? Long.MAX_VALUE : Math.max(1, link.to.room()));
        int done = new Attempt(this, parcel).process((int) Math.min(limit, parcel.size()));
        if (done < parcel.size()) await(books.parcel(link, parcel.files().subList(done, parcel.size())));
        consumed(parcel);
    }

    /** Combines the bins that this run fills by itself. What is left rests, and the step's own lane takes it up. */
    private void gather(Node node, Gatherer gatherer, Map<Link, List<Parcel>> arrived) {
        var joined = new LinkedHashMap<Link, Parcel>();
        arrived.forEach((link, parcels) -> joined.put(link, join(link, parcels)));
        var bins = new Bins(gatherer);
        var calls = new ArrayList<Call>();
        try {
            long now = facilities.now();
            joined.forEach((link, parcel) -> {
                List<FlowFile> files = parcel.files();
                for (int i = 0; i < files.size(); i++) bins.add(link, files.get(i), i, 0, now);
            });
            bins.closeEnough(now);
            // Their outputs may share content with members that spilled.
            bins.closed().forEach(bin -> books.own(bin.members));
            while (!bins.closed().isEmpty()) {
                Bins.Bin bin = bins.closed().remove();
                calls.add(Attempt.orHeld(combine(bin)));
                bin.members.release();
            }
            node.inputs.forEach(this::pass);
            calls.forEach(this::accept);
            joined.values().forEach(parcel -> restUnbinned(parcel, bins));
        } catch (IOException | RuntimeException | Error e) {
            calls.forEach(Call::close);
            joined.values().forEach(this::await);
            node.setBack(e);
        } finally {
            bins.clear();
        }
    }

    private void restUnbinned(Parcel parcel, Bins bins) {
        var open = new BitSet();
        for (Bins.Bin bin : bins.open()) {
            Positions members = bin.origins.getOrDefault(parcel.link, new Positions());
            for (int i = 0; i < members.size(); i++) open.set((int) members.position(i));
        }
        if (!open.isEmpty()) {
            heldUp = true;
            books.resting.add(books.parcel(
                    parcel.link, open.stream().mapToObj(parcel.files()::get).toList()));
        }
        consumed(parcel);
    }
}
