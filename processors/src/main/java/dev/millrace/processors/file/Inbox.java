package dev.millrace.processors.file;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** GetFile's books: which files wait, which are on their way, which are set aside, and when to list again. */
final class Inbox {
    private static final Duration UNREADABLE_PAUSE = Duration.ofMinutes(1);

    /** A file that comes of age this soon after the start is waited for before the folder counts as dry. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    /** Keeps listings from occupying a core: one pause for kept files, or for every so many that are passed over. */
    private static final Duration PAUSE = Duration.ofMillis(100);

    private static final int FILES_PER_PAUSE = 1000;

    private final GetFile.Settings settings;
    private final FileSelection selection;
    private final Context context;
    private final Instant startedAt;

    private final Deque<Path> waiting = new ArrayDeque<>();
    private final Set<Path> unsettled = new HashSet<>();
    /** Rolled back, and perhaps to blame: each is offered alone, after all others. */
    private final Set<Path> suspects = new LinkedHashSet<>();

    private final Map<Path, Instant> unreadableUntil = new HashMap<>();
    private final Map<Path, TakenFile> undeleted = new HashMap<>();
    /** Given and left in place since the last listing, or since the start of a run until idle. */
    private final Set<Path> kept = new HashSet<>();

    private Instant nextListing = Instant.MIN;
    private Instant soonestListing = Instant.MIN;
    private boolean awaitsYoungFile;

    Inbox(GetFile.Settings settings, Context context) {
        this.settings = settings;
        this.selection = settings.selection();
        this.context = context;
        this.startedAt = context.clock().instant();
    }

    static String missing(Path directory) {
        return "The Input Directory " + directory.toAbsolutePath()
                + " does not exist or is not a folder. Create it, or correct the property.";
    }

    /** Lists the folder, if the last listing is used up and the next is due. */
    void refill() {
        if (!waiting.isEmpty()) return;
        Instant now = context.clock().instant();
        if (!now.isBefore(context.runsUntilIdle() ? soonestListing : nextListing)) list(now);
        for (Path suspect : suspects) if (!unsettled.contains(suspect)) waiting.add(suspect);
    }

    boolean hasNext() {
        return !waiting.isEmpty();
    }

    Path peek() {
        return waiting.getFirst();
    }

    boolean nextIsSuspect() {
        return suspects.contains(peek());
    }

    void advance(boolean taken) {
        Path path = waiting.removeFirst();
        if (taken) unsettled.add(path);
        else suspects.remove(path);
    }

    boolean wants(BasicFileAttributes facts) {
        Instant now = context.clock().instant();
        return selection.accepts(facts, now) && selection.isOldEnough(facts, now);
    }

    boolean isDry() {
        return waiting.isEmpty() && !awaitsYoungFile && unsettled.containsAll(suspects);
    }

    void putBack(List<TakenFile> files) {
        for (TakenFile file : files.reversed()) {
            unsettled.remove(file.path());
            waiting.addFirst(file.path());
        }
    }

    /** A poll failed. Later ones were only undone with it, and keep their place. */
    void suspect(List<TakenFile> failed) {
        for (TakenFile file : failed) {
            unsettled.remove(file.path());
            suspects.remove(file.path());
            suspects.add(file.path());
        }
    }

    void unreadable(Path path, IOException cause) {
        unreadableUntil.put(path, context.clock().instant().plus(UNREADABLE_PAUSE));
        context.report(
                Severity.ERROR,
                "Cannot read %s: %s. It stays in place, and is tried again in a minute."
                        .formatted(path, FileErrors.reason(cause)));
    }

    /** Ends the books of a file whose data is safe. */
    void settle(TakenFile file) {
        unsettled.remove(file.path());
        suspects.remove(file.path());
        if (settings.keepFiles()) {
            kept.add(file.path());
            return;
        }
        try {
            if (deleteIfUnchanged(file)) return;
            context.report(
                    Severity.WARN,
                    file.path() + " changed after it was read, so it is read again from its start. Have files written"
                            + " under a hidden name and then renamed, or set a Minimum File Age.");
            waiting.add(file.path());
            context.wake();
        } catch (IOException e) {
            undeleted.put(file.path(), file);
            context.report(
                    Severity.ERROR,
                    "Cannot delete %s: %s. Its data is in the flow. Remove it, or a restart will read it again."
                            .formatted(file.path(), FileErrors.reason(e)));
        }
    }

    private static boolean deleteIfUnchanged(TakenFile file) throws IOException {
        try {
            if (!file.isUnchanged()) return false;
            Files.delete(file.path());
            return true;
        } catch (NoSuchFileException alreadyGone) {
            return true;
        }
    }

    private static boolean isGoneAtLast(TakenFile file) {
        try {
            deleteIfUnchanged(file);
            return true;
        } catch (IOException stillRefused) {
            return false;
        }
    }

    private void list(Instant now) {
        Path root = settings.directory();
        if (!Files.isDirectory(root)) throw new OutageException(missing(root));
        unreadableUntil.values().removeIf(until -> !now.isBefore(until));
        undeleted.values().removeIf(Inbox::isGoneAtLast);
        if (!context.runsUntilIdle()) kept.clear();
        awaitsYoungFile = false;
        var listing = new Listing(now);
        try {
            int depth = selection.recurse() ? Integer.MAX_VALUE : 1;
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), depth, listing);
        } catch (IOException e) {
            throw new OutageException("Cannot list " + root + ": " + FileErrors.reason(e) + ".", e);
        }
        Collections.sort(listing.found);
        waiting.addAll(listing.found);
        soonestListing = now.plus(PAUSE.multipliedBy((listing.seen - listing.found.size()) / FILES_PER_PAUSE));
        Instant byInterval = now.plus(settings.pollingInterval());
        Instant byRepeat = settings.keepFiles() ? now.plus(PAUSE) : now;
        nextListing = Collections.max(List.of(soonestListing, byInterval, byRepeat));
    }

    private boolean isKnown(Path file) {
        return unsettled.contains(file)
                || suspects.contains(file)
                || kept.contains(file)
                || unreadableUntil.containsKey(file)
                || undeleted.containsKey(file);
    }

    /** Files changed since the start are not waited for: one that keeps growing would never let the folder run dry. */
    private void await(Instant modified) {
        Instant ofAge = modified.plus(selection.limits().minAge());
        awaitsYoungFile |= !modified.isAfter(startedAt) && !ofAge.isAfter(startedAt.plus(LONGEST_WAIT));
    }

    /** One walk through the folder. */
    private final class Listing extends SimpleFileVisitor<Path> {
        final List<Path> found = new ArrayList<>();
        long seen;
        private final Instant now;
        private final Map<Path, Boolean> usableFolders = new HashMap<>();

        Listing(Instant now) {
            this.now = now;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes facts) {
            seen++;
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
            seen++;
            try {
                if (!selection.accepts(facts, now) || isKnown(file) || !selection.acceptsName(file)) {
                    return FileVisitResult.CONTINUE;
                }
                if (usableFolders.computeIfAbsent(file.resolveSibling(""), this::isUsable)) {
                    if (selection.isOldEnough(facts, now)) found.add(file);
                    else await(facts.lastModifiedTime().toInstant());
                }
            } catch (IOException e) {
                passOver(file, e);
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path path, IOException cause) throws IOException {
            if (path.equals(settings.directory())) throw cause;
            passOver(path, cause);
            return FileVisitResult.CONTINUE;
        }

        private void passOver(Path path, IOException cause) {
            boolean harmless = cause instanceof NoSuchFileException || cause instanceof FileSystemLoopException;
            if (!harmless && !isKnown(path)) unreadable(path, cause);
        }

        private boolean isUsable(Path folder) {
            if (!selection.acceptsFolder(settings.directory().relativize(folder))) return false;
            if (settings.keepFiles() || Files.isWritable(folder)) return true;
            context.report(
                    Severity.ERROR,
                    "The files in " + folder + " are not read, because they could not be deleted afterwards. Make the"
                            + " folder writable, or set Keep Source File.");
            return false;
        }
    }
}
