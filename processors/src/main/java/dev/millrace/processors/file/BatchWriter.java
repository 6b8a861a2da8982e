package dev.millrace.processors.file;

import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.processors.file.PutFile.Conflict;
import dev.millrace.processors.file.PutFile.Delivery;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes one batch of PutFile: all files under temporary names, synced side by side; then their real names, in order;
 * then one sync for each folder. No file appears until all are on disk, so a batch that fills the disk can be repeated.
 */
final class BatchWriter implements AutoCloseable {
    /** Files are synced in groups, each while the next is written. This also bounds the number that are open. */
    private static final int GROUP = 128;

    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private final PutFile.Settings settings;
    private final Disk disk;
    private final Output out;
    private final Set<Path> folders = new HashSet<>();
    /** The entries of each folder, if there is a Maximum File Count. */
    private final Map<Path, Set<Path>> entries = new HashMap<>();

    private final List<StagedFile> staged = new ArrayList<>();
    private CompletableFuture<Void> syncing = CompletableFuture.completedFuture(null);

    BatchWriter(PutFile.Settings settings, Disk disk, Output out) {
        this.settings = settings;
        this.disk = disk;
        this.out = out;
    }

    void write(List<Delivery> deliveries) {
        for (int from = 0; from < deliveries.size(); from += GROUP) {
            int firstOfGroup = staged.size();
            deliveries.subList(from, Math.min(from + GROUP, deliveries.size())).forEach(this::stage);
            Disk.await(syncing);
            var group = List.copyOf(staged.subList(firstOfGroup, staged.size()));
            syncing = disk.sideBySide(
                    group, StagedFile::sync, file -> file.delivery().target());
        }
        Disk.await(syncing);
        publishAll();
        disk.syncFolders(folders);
    }

    private void stage(Delivery delivery) {
        StagedFile unfinished = null;
        try {
            if (!enter(delivery) || !hasRoom(delivery)) return;
            if (settings.conflict() != Conflict.REPLACE && Files.exists(delivery.target())) {
                conflict(delivery);
                return;
            }
            unfinished = new StagedFile(delivery, disk.temporaryIn(delivery.folder()));
            unfinished.write(disk.context());
            staged.add(unfinished);
            unfinished = null;
        } catch (IOException e) {
            if (FileErrors.isOutage(e)) throw FileErrors.outage(delivery.target(), e);
            fail(delivery, e);
        } finally {
            if (unfinished != null) unfinished.release(disk.context());
        }
    }

    /** Makes the delivery's folder ready, once a batch. */
    private boolean enter(Delivery delivery) throws IOException {
        Path folder = delivery.folder();
        if (folders.contains(folder)) return true;
        if (Files.isDirectory(folder)) {
            disk.tidy(folder);
        } else if (settings.createDirectories()) {
            disk.create(folder, delivery.metadata());
        } else {
            fail(delivery, "The folder " + folder + " does not exist. Create it, or set Create Missing Directories.");
            return false;
        }
        if (settings.maxFiles() != null) entries.put(folder, list(folder));
        folders.add(folder);
        return true;
    }

    private static Set<Path> list(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(entry ->
                            !TemporaryNames.isTemporary(entry.getFileName().toString()))
                    .collect(Collectors.toCollection(HashSet::new));
        }
    }

    private boolean hasRoom(Delivery delivery) {
        Integer maxFiles = settings.maxFiles();
        Set<Path> present = entries.get(delivery.folder());
        if (maxFiles == null || present == null) return true;
        int others = present.size() - (present.contains(delivery.target()) ? 1 : 0);
        if (others < maxFiles) return true;
        fail(
                delivery,
                "The folder %s has reached the Maximum File Count of %d. Remove files, or raise it."
                        .formatted(delivery.folder(), maxFiles));
        return false;
    }

    private void publishAll() {
        for (int i = 0; i < staged.size(); i++) {
            StagedFile file = staged.get(i);
            Delivery delivery = file.delivery();
            try {
                if (hasRoom(delivery)) publish(file);
            } catch (FileAlreadyExistsException e) {
                conflict(delivery);
            } catch (IOException e) {
                if (FileErrors.isOutage(e)) {
                    postpone(i, FileErrors.outage(delivery.target(), e));
                    return;
                }
                fail(delivery, e);
            } finally {
                file.release(disk.context());
            }
        }
    }

    private void publish(StagedFile file) throws IOException {
        if (settings.conflict() == Conflict.REPLACE) file.replaceTarget();
        else file.claimTarget();
        Delivery delivery = file.delivery();
        Set<Path> present = entries.get(delivery.folder());
        if (present != null) present.add(delivery.target());
        out.delivered(delivery.file(), delivery.target().toUri().toString());
        out.send(Route.SUCCESS, delivery.file());
    }

    /** Once files have appeared, repeating the whole batch would make them conflict with themselves. */
    private void postpone(int from, OutageException outage) {
        if (from == 0) throw outage;
        disk.context().report(Severity.ERROR, outage.getMessage() + " The data waits in the queue.");
        for (StagedFile file : staged.subList(from, staged.size()))
            out.keep(file.delivery().file(), RETRY_DELAY);
        out.backOff();
    }

    private void conflict(Delivery delivery) {
        if (settings.conflict() == Conflict.IGNORE) {
            out.send(Route.SUCCESS, delivery.file());
        } else {
            fail(
                    delivery,
                    delivery.target() + " already exists. Give each FlowFile a filename of its own, or change"
                            + " the Conflict Resolution Strategy.");
        }
    }

    private void fail(Delivery delivery, IOException cause) {
        fail(delivery, "Cannot write " + delivery.target() + ": " + FileErrors.reason(cause) + ".");
    }

    private void fail(Delivery delivery, String reason) {
        out.failPenalized(Route.FAILURE, delivery.file(), reason);
    }

    @Override
    public void close() {
        syncing.exceptionally(alreadyFailing -> null).join();
        for (StagedFile file : staged) file.release(disk.context());
    }
}
