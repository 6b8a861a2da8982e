package dev.millrace.processors.tail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.file.FileErrors;
import dev.millrace.processors.file.FolderWalk;
import dev.millrace.processors.file.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Follows text files as they grow, and sends the lines that are new, whole. It goes on where it was after a restart,
 * and finishes a file that has been rotated before it starts the next.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.TailFile",
        routes = {"success: The new lines of one file."})
public final class TailFile implements Source<Boolean> {
    /** The file's name with the positions that were read, such as {@code app.0-120.log}. The rest of a rotated file has that file's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /** Always {@code text/plain}. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /** The path of the file that is followed. */
    @Writes
    static final String ORIGINAL_PATH = "tailfile.original.path";

    static final String MODE = "Tailing Mode";
    private static final String FILES = "Files to Tail";
    private static final String ROLLING = "Rolling Filename Pattern";
    private static final String TARGET = "tail.target";
    private static final String BOOKMARK = "bookmark:";
    private static final DataSize LONGEST_MESSAGE = new DataSize(64 << 20);

    /**
     * @param mode Whether one file is followed, or all that match.
     * @param files The file's path; or a regular expression for the paths below the Base Directory.
     * @param rolling The names that rotation gives, with {@code *} and {@code ?}. {@code ${filename}} stands for the
     *     file's name without its extension. A file that is renamed within its folder is found without it.
     * @param afterRollover How long a rotated file must have gone unchanged before the next is started.
     * @param baseDirectory The folder to look for files in.
     * @param start Where to begin in the files that are there the first time. Later ones are read from their start.
     * @param location Whose disk the files are on.
     * @param recurse Whether to look in subfolders too.
     * @param lookupEvery How often to look for new files.
     * @param maxAge A file that has gone unchanged for longer is left alone until it changes.
     * @param waitsAtNul Whether to wait at a NUL, which a network file system can show in place of data to come.
     * @param lineStart A regular expression for the start of a message of several lines. A message is sent once the
     *     next has begun.
     * @param maxMessage A message that grows larger is sent without waiting for the next.
     */
    @NoEffect(
            value = {"Preallocated Buffer Size", "pre-allocated-buffer-size"},
            because = "It sizes NiFi's read buffer.")
    public record Settings(
            @Property(value = MODE, nifi23 = "tail-mode") @Default("SINGLE")
            Mode mode,

            @Property(value = FILES, nifi23 = "File to Tail", environment = true)
            String files,

            @Property(ROLLING) @Nullable String rolling,

            @Property("Post-Rollover Tail Period") @Default("0 sec")
            Duration afterRollover,

            @Property(value = "Base Directory", nifi23 = "tail-base-directory", environment = true)
            @When(property = MODE, is = "MULTIPLE", required = true)
            @Nullable
            Path baseDirectory,

            @Property("Initial Start Position") @Default("FILE")
            Start start,

            @Property(value = "State Location", nifi23 = "File Location") @Default("LOCAL")
            Location location,

            @Property(value = "Recursive Lookup", nifi23 = "tailfile-recursive-lookup") @Default("false")
            boolean recurse,

            @Property(value = "Lookup Frequency", nifi23 = "tailfile-lookup-frequency") @Default("10 minutes")
            Duration lookupEvery,

            @Property(value = "Maximum Age", nifi23 = "tailfile-maximum-age") @Default("24 hours")
            Duration maxAge,

            @Property(value = "Reread on NUL Encountered", nifi23 = "reread-on-nul") @Default("false")
            boolean waitsAtNul,

            @Property("Line Start Pattern") @When(property = MODE, is = "SINGLE") @Nullable
            Pattern lineStart,

            @Property("Max Buffer Size") @Default("64 KB") DataSize maxMessage) {}

    public enum Mode {
        /** One file. */
        @Choice("Single file")
        SINGLE,
        /** All that match, below the Base Directory. */
        @Choice("Multiple files")
        MULTIPLE
    }

    public enum Start {
        /** With the oldest file that the Rolling Filename Pattern matches. */
        @Choice("Beginning of Time")
        ROTATED,
        /** At the file's start. */
        @Choice("Beginning of File")
        FILE,
        /** After its last whole line. */
        @Choice("Current Time")
        NOW
    }

    private final Settings settings;
    private final @Nullable Pattern names;
    private @Nullable Context context;
    private Set<Path> followed = Set.of();
    private Instant nextLookup = Instant.MIN;

    public TailFile(Settings settings) {
        this.settings = settings;
        if (settings.maxMessage().bytes() > LONGEST_MESSAGE.bytes()) {
            throw new SettingException("Max Buffer Size", "It may be " + LONGEST_MESSAGE + " at most.");
        }
        names = settings.mode() == Mode.MULTIPLE ? compiled(FILES, () -> Pattern.compile(settings.files())) : null;
        String rolling = settings.rolling();
        if (rolling != null) compiled(ROLLING, () -> Rotations.matcher(rolling, Path.of("any")));
    }

    private static <T> T compiled(String property, Supplier<T> compiler) {
        try {
            return compiler.get();
        } catch (PatternSyntaxException e) {
            throw new SettingException(property, "It is not a valid pattern: " + e.getDescription() + ".");
        }
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public boolean primaryOnly() {
        return settings.location() == Location.REMOTE;
    }

    @Override
    public boolean keepsState() {
        return true;
    }

    @Override
    public @Nullable Boolean poll(Output out) {
        Map<String, String> state = out.state();
        String target = (settings.baseDirectory() == null ? "" : settings.baseDirectory() + "/") + settings.files();
        Start start = target.equals(state.put(TARGET, target)) ? Start.FILE : settings.start();
        boolean sent = false;
        for (Path log : logs(state)) sent |= follow(log, start, out);
        return sent ? true : null;
    }

    private Set<Path> logs(Map<String, String> state) {
        if (names == null) return Set.of(Path.of(settings.files()).toAbsolutePath());
        Instant now = requireNonNull(context).clock().instant();
        if (now.isBefore(nextLookup)) return followed;
        Path root = requireNonNull(settings.baseDirectory()).toAbsolutePath();
        var found = new TreeSet<Path>();
        FolderWalk.through(root, settings.recurse(), context, (file, facts) -> {
            if (facts.lastModifiedTime().toInstant().plus(settings.maxAge()).isAfter(now) && matches(root, file))
                found.add(file);
        });
        // Those with a bookmark may have been rotated away with lines unread.
        for (String key : state.keySet()) {
            Path known = key.startsWith(BOOKMARK) ? Path.of(key.substring(BOOKMARK.length())) : null;
            if (known != null && known.startsWith(root) && matches(root, known)) found.add(known);
        }
        followed = found;
        nextLookup = now.plus(settings.lookupEvery());
        return found;
    }

    private boolean matches(Path root, Path file) {
        return requireNonNull(names).matcher(root.relativize(file).toString()).matches();
    }

    private boolean follow(Path log, Start start, Output out) {
        var tailer = new Tailer(settings, log, requireNonNull(context), out);
        String key = BOOKMARK + log;
        String known = out.state().get(key);
        try {
            Bookmark next = known == null ? tailer.begin(start) : tailer.resume(Bookmark.parse(known));
            if (next == null) out.state().remove(key);
            else out.state().put(key, next.text());
        } catch (OpenLog.Shifted e) {
            if (start != Start.FILE) throw new OutageException(log + " was rotated while it was first read.", e);
            context.wake();
            return false;
        } catch (IOException e) {
            String problem = "Cannot read " + log + ": " + FileErrors.reason(e) + ".";
            if (names == null) throw new OutageException(problem, e);
            context.report(Severity.ERROR, problem);
            return false;
        }
        for (Tailer.Piece piece : tailer.pieces) {
            FlowFile file = piece.asFlowFile(log, out);
            out.received(file, "file://" + piece.source());
            out.send(Route.SUCCESS, file);
        }
        return !tailer.pieces.isEmpty();
    }
}
