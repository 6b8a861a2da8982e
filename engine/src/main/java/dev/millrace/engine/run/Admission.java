package dev.millrace.engine.run;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.engine.Arrivals;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Trace;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Drafts;
import dev.millrace.engine.store.Scratch;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Puts FlowFiles straight into queues, with one commit. */
final class Admission implements Arrivals, AutoCloseable {
    private final Facilities facilities;
    private final Event.Kind kind;
    private final Scratch scratch;
    private final Map<String, Drafts> drafts = new LinkedHashMap<>();
    private final Map<String, Trace> traces = new LinkedHashMap<>();
    private long reserved;

    Admission(Facilities facilities, Event.Kind kind) {
        this.facilities = facilities;
        this.kind = kind;
        this.scratch = facilities.store().scratch();
    }

    @Override
    public ContentWriter newContent(long expectedSize) {
        return scratch.newContent(expectedSize, this::reserve);
    }

    @Override
    public boolean reserve(long bytes) {
        boolean fits = reserved + bytes <= facilities.memory.share() / 4;
        if (fits) reserved += bytes;
        return fits;
    }

    @Override
    public void add(String connectionId, FlowFile file) throws IOException {
        long now = facilities.now();
        drafts.computeIfAbsent(connectionId, id -> facilities.store().drafts()).add(file, now, 0, 0);
        traces.computeIfAbsent(connectionId, id -> facilities.provenance().trace(id, now, false))
                .moved(kind, "", file, null, true);
    }

    void commit(Supplier<Graph> graph) {
        if (drafts.isEmpty()) return;
        var commit = new Commit();
        drafts.forEach((id, files) -> commit.rest(facilities.store().queue(id), files));
        traces.values().forEach(Trace::flush);
        facilities.store().commit(commit);
        traces.forEach((id, trace) -> facilities.provenance().conclude(List.of(trace), id, null));
        facilities.progress.advanced();
        drafts.forEach((id, files) -> {
            Link link = graph.get().findLink(id);
            if (link == null) return;
            link.meter.passed.addAndGet(files.size());
            link.grew();
        });
    }

    @Override
    public void close() {
        drafts.values().forEach(Drafts::close);
        scratch.close();
    }
}
