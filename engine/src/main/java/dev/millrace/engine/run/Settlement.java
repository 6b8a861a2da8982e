package dev.millrace.engine.run;

import dev.millrace.api.OutageException;
import dev.millrace.engine.cluster.Term;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that some runs commit: to the journal, and for the primary's steps to the cluster. */
final class Settlement {
    final Commit journal = new Commit();
    private final List<Term.StateChange> changes = new ArrayList<>(0);
    private final List<Term.Shipment> shipments = new ArrayList<>(0);
    private @Nullable Term term;

    void share(Term under, Term.StateChange change) {
        join(under);
        changes.add(change);
    }

    void ship(Term under, Term.Shipment shipment) {
        join(under);
        shipments.add(shipment);
    }

    /** The journal goes first: if the cluster then refuses, what rested here repeats, but is not lost. */
    void complete(Store store) {
        store.commit(journal);
        if (term != null) term.commit(changes, shipments);
    }

    private void join(Term under) {
        if (term != null && !term.equals(under)) throw new OutageException("The primary node has changed");
        term = under;
    }
}
