package dev.millrace.engine.run;

import dev.millrace.api.Attributes;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.Tapped;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Trace;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Drafts;
import dev.millrace.engine.store.Positions;
import dev.millrace.engine.store.Rested;
import dev.millrace.engine.store.Scratch;
import dev.millrace.engine.store.Store;
import dev.millrace.engine.store.StoredQueue;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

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

    public FlowFileId replay(Link link, Map<String, String> attributes, InputStream content, FlowFileId parent) {
        if (link.isStateless())
            throw new RefusedException("Nothing can wait in " + link + ", since it is inside a stateless group.");
        Store store = facilities.store();
        long now = facilities.now();
        try (Scratch scratch = store.scratch();
                Drafts drafts = store.drafts()) {
            ContentWriter copy = scratch.newContent(0, more -> more <= Tapped.MAX_CONTENT);
            copy.readFrom(content);
            var lineage = new FlowFile.Lineage(FlowFileId.next(), parent, now, now);
            var kept = new LinkedHashMap<>(attributes);
            kept.remove(FlowFile.UUID_ATTRIBUTE);
            FlowFile file = new FlowFile(lineage, Attributes.NONE, copy.finish()).with(kept);
            drafts.add(file, now, 0, 0);
            var commit = new Commit();
            commit.rest(link.queue.stored, drafts);
            Trace trace = facilities.provenance().trace(link.plan.id(), now, false);
            trace.moved(Event.Kind.REPLAY, "", file, null, true);
            trace.flush();
            store.commit(commit);
            facilities.provenance().conclude(List.of(trace), link.plan.id(), null);
            link.meter.passed.incrementAndGet();
            facilities.progress.advanced();
            link.grew();
            return file.id();
        } catch (IOException e) {
            throw store.outage(e);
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
