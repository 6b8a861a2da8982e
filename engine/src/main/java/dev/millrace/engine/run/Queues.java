package dev.millrace.engine.run;

import dev.millrace.api.Attributes;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.Arrivals;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Trace;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Positions;
import dev.millrace.engine.store.Rested;
import dev.millrace.engine.store.Store;
import dev.millrace.engine.store.StoredQueue;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What people do to queues by hand. */
public final class Queues {
    private final Facilities facilities;

    public Queues(Facilities facilities) {
        this.facilities = facilities;
    }

    public List<Rested> list(String id, long from, int limit) {
        StoredQueue queue = facilities.store().queue(id);
        var found = new ArrayList<Rested>();
        while (found.size() < limit) {
            List<Rested> page = facilities
                    .store()
                    .read(queue, found.isEmpty() ? from : found.getLast().position() + 1);
            if (page.isEmpty()) break;
            found.addAll(page.subList(0, Math.min(page.size(), limit - found.size())));
        }
        return found;
    }

    /** Drops all that no step is working on, and returns how many. */
    public long empty(Graph graph, String id) {
        Link link = graph.findLink(id);
        if (link != null) return link.discard(file -> true, Event.Kind.DROP);
        var orphan = new FlowQueue(facilities.store(), facilities.store().queue(id), null);
        return discard(facilities, orphan, file -> true, Event.Kind.DROP, () -> {});
    }

    public FlowFileId replay(
            Graph graph, String id, Map<String, String> attributes, InputStream content, FlowFileId parent) {
        Link link = graph.link(id);
        if (link.isStateless())
            throw new RefusedException("Nothing can wait in " + link + ", since it is inside a stateless group.");
        var lineage = new FlowFile.Lineage(FlowFileId.next(), parent, facilities.now(), facilities.now());
        var kept = new LinkedHashMap<>(attributes);
        kept.remove(FlowFile.UUID_ATTRIBUTE);
        admit(() -> graph, Event.Kind.REPLAY, arrivals -> {
            ContentWriter copy = arrivals.newContent(0);
            copy.readFrom(content);
            arrivals.add(id, new FlowFile(lineage, Attributes.NONE, copy.finish()).with(kept));
        });
        return lineage.id();
    }

    public void admit(Supplier<Graph> graph, Event.Kind kind, Arrivals.Bringer bringer) {
        try (var admission = new Admission(facilities, kind)) {
            bringer.bring(admission);
            admission.commit(graph);
        } catch (IOException e) {
            throw facilities.store().outage(e);
        }
    }

    /** Gives all that is queued away, a batch at a time, removing each once it has been taken. Nothing may be running. */
    public void handOver(BiConsumer<String, List<FlowFile>> taker) {
        Store store = facilities.store();
        for (StoredQueue stored : store.queues()) {
            for (List<Rested> page = store.read(stored, 0); !page.isEmpty(); page = store.read(stored, 0)) {
                taker.accept(stored.id(), page.stream().map(Rested::file).toList());
                var commit = new Commit();
                commit.consume(stored, Positions.of(page));
                store.commit(commit);
            }
        }
    }

    /** Removes the FlowFiles that match, from the head of the queue on, until a stretch has none. */
    static long discard(
            Facilities facilities, FlowQueue queue, Predicate<FlowFile> unwanted, Event.Kind kind, Runnable shrank) {
        long total = 0;
        for (List<Rested> gone = queue.takeIf(unwanted); !gone.isEmpty(); gone = queue.takeIf(unwanted)) {
            var commit = new Commit();
            commit.consume(queue.stored, Positions.of(gone));
            try {
                facilities.store().commit(commit);
            } catch (RuntimeException e) {
                queue.giveBack(gone);
                throw e;
            }
            Trace trace = facilities.provenance().trace(queue.stored.id(), facilities.now(), false);
            gone.forEach(entry -> trace.note(kind, "", entry.file(), List.of()));
            trace.flush();
            facilities.provenance().conclude(List.of(trace), queue.stored.id(), null);
            total += gone.size();
            facilities.progress.advanced();
            shrank.run();
        }
        return total;
    }
}
