package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Positions;
import dev.millrace.engine.store.Rested;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** FlowFiles taken from one queue. */
final class QueueIntake implements Intake {
    final Link link;

    private final List<Rested> entries;
    private final Map<String, String> addedAttributes;
    private int returned;

    QueueIntake(Link link, List<Rested> entries, Map<String, String> addedAttributes) {
        this.link = link;
        this.entries = entries;
        this.addedAttributes = addedAttributes;
    }

    List<FlowFile> files() {
        var files = new ArrayList<FlowFile>(entries.size());
        for (Rested entry : entries) files.add(entry.file().with(addedAttributes));
        return files;
    }

    /** Leaves up to this many of its last FlowFiles in the queue. Returns how many that was. */
    int leave(int count) {
        returned = Math.min(count, entries.size());
        return returned;
    }

    /** How often its FlowFiles have been retried, for those that have. */
    Map<FlowFileId, Integer> attempts() {
        var attempts = new HashMap<FlowFileId, Integer>();
        for (Rested entry : entries) {
            if (entry.attempts() > 0) attempts.put(entry.file().id(), entry.attempts());
        }
        return attempts;
    }

    @Override
    public void begin(Walk walk) {
        walk.attempts.putAll(attempts());
        walk.take(link, files());
    }

    @Override
    public void consume(Commit commit) {
        commit.consume(link.queue.stored, Positions.of(entries.subList(0, entries.size() - returned)));
    }

    @Override
    public void committed() {
        link.queue.giveBack(entries.subList(entries.size() - returned, entries.size()));
        Gate gate = link.to.gate();
        if (gate != null) gate.runEnded(link.to);
        link.shrank();
    }

    @Override
    public void rolledBack() {
        returned = entries.size();
        committed();
    }
}
