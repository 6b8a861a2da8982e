package dev.millrace.processors.tail;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.Contents;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Severity;
import dev.millrace.processors.file.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One look at one log: reads on from its bookmark, through whatever rotations have taken place. */
final class Tailer {
    private static final AttributeNames NAMES =
            AttributeNames.of(TailFile.FILENAME, TailFile.MIME_TYPE, TailFile.ORIGINAL_PATH);

    /** What was read, and from where. */
    record Piece(Path source, String name, Content content) {
        FlowFile asFlowFile(Path log, Output out) {
            return out.create(content).with(NAMES, name, "text/plain", log.toString());
        }
    }

    final List<Piece> pieces = new ArrayList<>();
    private final TailFile.Settings settings;
    private final Path path;
    private final Context context;
    private final Contents room;

    Tailer(TailFile.Settings settings, Path path, Context context, Contents room) {
        this.settings = settings;
        this.path = path;
        this.context = context;
        this.room = room;
    }

    /** Reads a log that has no bookmark. Returns its first, or null if there is no such file. */
    @Nullable
    Bookmark begin(TailFile.Start start) throws IOException {
        try (OpenLog live = OpenLog.open(path)) {
            if (start == TailFile.Start.ROTATED) readWhole(rotations().after(Long.MIN_VALUE));
            if (live == null) return null;
            return start == TailFile.Start.NOW ? live.bookmark(live.lastLineEnd(0, live.size())) : readLines(live, 0);
        }
    }

    /** Returns the next bookmark, or null if nothing is left of the log. */
    @Nullable
    Bookmark resume(Bookmark mark) throws IOException {
        try (OpenLog live = OpenLog.open(path)) {
            if (live != null && live.hasIdentityOf(mark) && live.continues(mark)) return readOn(live, mark);
            Rotations rotations = rotations();
            try (OpenLog rotated = rotations.open(mark)) {
                if (rotated != null) {
                    // Until the new file has data, the writer may not have let go of the old one.
                    if (live == null || live.size() == 0 || isStillWatched(rotated)) return readOn(rotated, mark);
                    readRest(rotated, mark.position());
                    readWhole(rotations.after(rotated.modified()));
                    return readLines(live, 0);
                }
            }
            if (live != null && mark.position() > 0 && live.continues(mark)) return readLines(live, mark.position());
            readWhole(rotations.after(mark.modified()));
            if (live == null) return null;
            if (mark.position() > 0)
                context.report(
                        Severity.WARN,
                        path + " was cut short or replaced, and is read from its start. Lines written just"
                                + " before may have been missed. If it is copied first, set a Rolling Filename Pattern.");
            return readLines(live, 0);
        }
    }

    private Rotations rotations() throws IOException {
        return new Rotations(path, settings.rolling());
    }

    private boolean isStillWatched(OpenLog rotated) {
        Duration period = settings.afterRollover();
        return !period.isZero() && context.clock().millis() - rotated.modified() < period.toMillis();
    }

    private Bookmark readOn(OpenLog log, Bookmark mark) throws IOException {
        return log.size() == mark.position() && log.hasIdentityOf(mark) ? mark : readLines(log, mark.position());
    }

    private Bookmark readLines(OpenLog log, long from) throws IOException {
        long end = log.lastLineEnd(from, settings.waitsAtNul() ? log.firstNul(from) : log.size());
        if (settings.lineStart() != null) {
            end = log.lastMessageStart(
                    from, end, settings.lineStart(), (int) settings.maxMessage().bytes());
        }
        read(log, from, end);
        return log.bookmark(end);
    }

    private void readWhole(List<Path> files) throws IOException {
        for (Path file : files) {
            try (OpenLog log = OpenLog.open(file)) {
                if (log == null) throw new OpenLog.Shifted();
                readRest(log, 0);
            }
        }
    }

    /** The last of a rotated file goes by that file's name. */
    private void readRest(OpenLog log, long from) throws IOException {
        if (log.size() == from) return;
        pieces.add(new Piece(log.path, log.path.getFileName().toString(), log.copy(from, log.size(), room)));
    }

    private void read(OpenLog log, long from, long to) throws IOException {
        if (to == from) return;
        pieces.add(new Piece(
                log.path, FileNames.beforeExtension(log.path, "." + from + "-" + to), log.copy(from, to, room)));
    }
}
