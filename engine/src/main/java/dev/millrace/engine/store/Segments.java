package dev.millrace.engine.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of the journal folder, and who still needs each. */
final class Segments {
    static final String JOURNAL = ".journal";
    private static final String SEGMENT = ".segment";
    private static final Pattern NAME = Pattern.compile("(\\d{12})\\.(journal|segment|journal\\.new)");
    private static final long MAX_ROLL_SIZE = 32 << 20;

    private final Path folder;
    private final long rollSize;
    private final Map<Long, Segment> files = new HashMap<>();
    private final Map<Long, Integer> users = new HashMap<>();
    private long lastId;

    Segments(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.rollSize = Math.clamp(folder.toFile().getTotalSpace() / 32, 64 << 10, MAX_ROLL_SIZE);
        try (Stream<Path> listing = Files.list(folder)) {
            for (Path file : listing.toList()) {
                Matcher name = NAME.matcher(file.getFileName().toString());
                if (!name.matches()) continue;
                long id = Long.parseLong(name.group(1));
                files.put(id, new Segment(id, file));
                lastId = Math.max(lastId, id);
            }
        }
    }

    /** The size at which a journal file or a spill is closed, which bounds what one queued FlowFile pins. */
    long rollSize() {
        return rollSize;
    }

    /** The newest journal file; null in a new folder. */
    synchronized @Nullable Segment lastJournal() {
        Optional<Segment> last = files.values().stream()
                .filter(file -> file.path().toString().endsWith(JOURNAL))
                .max(Comparator.comparingLong(Segment::id));
        if (last.isEmpty()
                && files.values().stream()
                        .anyMatch(file -> file.path().toString().endsWith(SEGMENT))) {
            throw DataFolderException.damaged(folder, "it holds segments but no journal");
        }
        return last.orElse(null);
    }

    /** A new, empty segment with one user. */
    Segment create() throws IOException {
        Segment segment = name(SEGMENT);
        try {
            segment.create();
        } catch (IOException e) {
            release(segment.id());
            throw e;
        }
        return segment;
    }

    /** Names a file that does not exist yet, with one user. */
    synchronized Segment name(String suffix) {
        String digits = Long.toString(++lastId);
        var segment = new Segment(lastId, folder.resolve("0".repeat(12 - digits.length()) + digits + suffix));
        files.put(lastId, segment);
        users.put(lastId, 1);
        return segment;
    }

    /** The segment, which may have been deleted if the caller holds no reference to it. */
    synchronized Segment find(long id) {
        Segment segment = files.get(id);
        return segment != null ? segment : new Segment(id, folder.resolve(id + SEGMENT));
    }

    synchronized void retain(long id) {
        if (!files.containsKey(id)) throw DataFolderException.damaged(folder, "file number " + id + " is missing");
        users.merge(id, 1, Integer::sum);
    }

    void release(long id) {
        Segment unused;
        synchronized (this) {
            if (users.merge(id, -1, Integer::sum) > 0) return;
            users.remove(id);
            unused = requireNonNull(files.remove(id));
        }
        delete(unused);
    }

    /** After recovery: deletes what no commit names. */
    synchronized void sweep() {
        for (Segment file : List.copyOf(files.values())) {
            if (!users.containsKey(file.id())) delete(requireNonNull(files.remove(file.id())));
        }
    }

    void syncFolder() throws IOException {
        DataFolder.sync(folder);
    }

    OutageException outage(IOException cause) {
        return new OutageException(
                "The data folder " + folder.getParent() + " cannot be used: " + cause.getMessage()
                        + ". Free some space or mend the disk.",
                cause);
    }

    private static void delete(Segment segment) {
        // One that cannot be deleted now is swept at the next start.
        boolean unused = segment.path().toFile().delete();
    }
}
