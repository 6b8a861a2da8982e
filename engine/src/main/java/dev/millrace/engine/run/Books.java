package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.cluster.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run has done and will commit: its calls, and the FlowFiles that are to rest. */
final class Books implements AutoCloseable {
    final List<Call> calls = new ArrayList<>();
    final List<Parcel> resting = new ArrayList<>();

    private final List<Parcel> owned = new ArrayList<>();
    private final Map<Link, Long> promised = new HashMap<>();

    /** A parcel of FlowFiles that are in memory, which lasts as long as the books. */
    Parcel parcel(Link link, List<FlowFile> files) {
        return own(Parcel.of(link, files));
    }

    Parcel own(Parcel parcel) {
        owned.add(parcel);
        return parcel;
    }

    /** Takes over a later run's books. */
    void absorb(Books later) {
        calls.addAll(later.calls);
        resting.addAll(later.resting);
        owned.addAll(later.owned);
    }

    /** Tells the queues what is coming, so that later runs line up behind it. */
    void promise() {
        for (Parcel parcel : resting) promised.merge(parcel.link, (long) parcel.size(), Long::sum);
        promised.forEach((link, count) -> link.queue.promise(count));
    }

    /** @param term set for a run of the primary, whose balanced output commits with its state */
    void addTo(Settlement settlement, @Nullable Term term) {
        for (Parcel parcel : resting) {
            if (term != null && parcel.link.to.step instanceof Cluster.Sender sender && parcel.delay.isZero()) {
                settlement.ship(term, new Term.Shipment(sender, parcel.files()));
            } else {
                settlement.journal.rest(parcel.link.queue.stored, parcel.drafts());
            }
        }
        for (Call call : calls) call.addStateTo(settlement);
    }

    @Override
    public void close() {
        promised.forEach((link, count) -> {
            link.queue.promise(-count);
            link.grew();
        });
        promised.clear();
        calls.forEach(Call::close);
        owned.forEach(Parcel::close);
    }
}
