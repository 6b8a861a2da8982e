package dev.millrace.s3;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.stores.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** Aborts a bucket's old unfinished uploads, whoever began them: those of a lost node too. Any thread may use it. */
final class UploadSweep {
    private final PartSettings settings;
    private final Clients clients;
    private final OpenUploads open;
    private final Context context;

    /** By bucket, oldest first. */
    private final SequencedMap<String, Instant> swept = new LinkedHashMap<>();

    UploadSweep(PartSettings settings, Clients clients, OpenUploads open, Context context) {
        this.settings = settings;
        this.clients = clients;
        this.open = open;
        this.context = context;
    }

    void sweepIfDue(Site site, String bucket) {
        Instant now = context.clock().instant();
        if (!claim(bucket, now)) return;
        try {
            for (Upload upload : old(site, bucket, now)) {
                if (!open.isRunning(upload)) upload.abort(clients);
            }
        } catch (StoreException | OutageException e) {
            context.report(
                    Severity.WARN, e.getMessage() + " Old unfinished uploads stay there. Writing is not affected.");
        }
    }

    private List<Upload> old(Site site, String bucket, Instant now) throws StoreException {
        return site.call(
                "list the unfinished uploads of s3://" + bucket,
                s3 -> s3.listMultipartUploadsPaginator(request -> request.bucket(bucket)).uploads().stream()
                        .filter(upload ->
                                Duration.between(upload.initiated(), now).compareTo(settings.maxAge()) > 0)
                        .map(upload -> new Upload(site.region(), bucket, upload.key(), upload.uploadId()))
                        .toList());
    }

    private synchronized boolean claim(String bucket, Instant now) {
        while (!swept.isEmpty()
                && Duration.between(swept.firstEntry().getValue(), now).compareTo(settings.sweepInterval()) >= 0) {
            swept.pollFirstEntry();
        }
        return swept.putIfAbsent(bucket, now) == null;
    }
}
