package dev.millrace.s3;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.api.SharedMap;
import dev.millrace.stores.StoreException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The multipart uploads that one step has open on this node. Each is noted durably before its first part is sent, so after
 * a crash the step knows which are its own and dead, and can abort them without waiting for them to age. Any thread may use it.
 */
final class OpenUploads {
    /** Its name ends with the version of the format. */
    private static final String MAP = "s3-uploads-1";

    private final Clients clients;
    private final Context context;
    private final String owner;
    private final Set<Upload> running = new LinkedHashSet<>();
    private final Set<Upload> dead = new LinkedHashSet<>();
    private boolean hasRecalled;

    OpenUploads(Clients clients, Context context) {
        this.clients = clients;
        this.context = context;
        owner = context.nodeId() + " " + context.id();
    }

    synchronized void begun(Upload upload) {
        running.add(upload);
        save();
    }

    synchronized void completed(Upload upload) {
        running.remove(upload);
        save();
    }

    void failed(Upload upload) {
        synchronized (this) {
            running.remove(upload);
            dead.add(upload);
        }
        abortDead();
    }

    /** What cannot be aborted because S3 is away stays for the next call. */
    void abortDead() {
        for (Upload upload : dead()) {
            try {
                upload.abort(clients);
            } catch (StoreException e) {
                context.report(Severity.WARN, e.getMessage() + " Its parts stay, and are charged for.");
            } catch (OutageException stillAway) {
                return;
            }
            forget(upload);
        }
    }

    synchronized boolean isRunning(Upload upload) {
        return running.contains(upload);
    }

    private synchronized List<Upload> dead() {
        recall();
        return List.copyOf(dead);
    }

    private synchronized void forget(Upload upload) {
        dead.remove(upload);
        save();
    }

    /** In a cluster the notes are in Kafka. Writing goes on without them, and leaves more to the sweep. */
    private void recall() {
        if (hasRecalled) return;
        hasRecalled = true;
        try {
            String notes = context.shared(MAP).get(List.of(owner)).getOrDefault(owner, "");
            notes.lines().map(Upload::of).forEach(dead::add);
        } catch (OutageException e) {
            context.report(Severity.WARN, "Cannot look for uploads that a crash has left. " + e.getMessage());
        }
    }

    private void save() {
        String notes =
                Stream.concat(running.stream(), dead.stream()).map(Upload::note).collect(Collectors.joining("\n"));
        try {
            context.shared(MAP)
                    .swap(
                            List.of(SharedMap.Swap.set(owner, notes.isEmpty() ? null : notes)),
                            Integer.MAX_VALUE,
                            SharedMap.Eviction.OLDEST);
        } catch (OutageException e) {
            context.report(Severity.WARN, "Cannot note which uploads are open. " + e.getMessage());
        }
    }
}
