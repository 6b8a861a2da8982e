package dev.millrace.processors.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes files from a directory, in name order. A file is deleted only once its data is safe in the flow, and only if it
 * is still the file that was read.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.GetFile",
        routes = {"success: Each file."})
public final class GetFile implements Source<List<TakenFile>> {
    /** The file's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /** Its folder below the Input Directory, such as {@code 2026/03/}; for the Input Directory itself, {@code /}. */
    @Writes
    static final String PATH = FlowFile.PATH;

    /** Its folder's full path, ending in {@code /}. */
    @Writes
    static final String ABSOLUTE_PATH = "absolute.path";

    /** When it was last changed, such as {@code 2026-03-01T14:30:00+0100}. */
    @Writes
    static final String MODIFIED = "file.lastModifiedTime";

    /** When it was created. */
    @Writes
    static final String CREATED = "file.creationTime";

    /** When it was last read. */
    @Writes
    static final String ACCESSED = "file.lastAccessTime";

    /** The name of its owner. */
    @Writes
    static final String OWNER = "file.owner";

    /** The name of its group, on Unix. */
    @Writes
    static final String GROUP = "file.group";

    /** Its permissions on Unix, such as {@code rw-r--r--}. */
    @Writes
    static final String PERMISSIONS = "file.permissions";

    /** A larger batch gains nothing, and its records would outlive the collector's young generation. */
    private static final long POLL_BYTES = 4 << 20;

    /**
     * @param directory The folder to take files from. It must exist.
     * @param batchSize The most files to take at a time. A batch also ends once it holds 32 MB.
     * @param keepFiles Whether to leave files in place, so that every listing takes them again.
     * @param pollingInterval The least time from one listing of the folder to the next.
     */
    public record Settings(
            @Property(value = "Input Directory", environment = true)
            Path directory,

            @Include FileSelection selection,

            @Property(value = "Batch Size", min = 1) @Default("10")
            int batchSize,

            @Property("Keep Source File") @Default("false") boolean keepFiles,
            @Property("Polling Interval") @Default("0 sec") Duration pollingInterval) {}

    private final Settings settings;
    private final FileDescriber describer;
    private @Nullable Inbox started;

    public GetFile(Settings settings) {
        this.settings = settings;
        this.describer = new FileDescriber(settings.directory());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public void start(Context context) throws IOException {
        if (!Files.isDirectory(settings.directory())) throw new IOException(Inbox.missing(settings.directory()));
        started = new Inbox(settings, context);
    }

    @Override
    public @Nullable List<TakenFile> poll(Output out) {
        Inbox inbox = inbox();
        inbox.refill();
        var taken = new ArrayList<TakenFile>();
        try {
            long bytes = 0;
            while (taken.size() < settings.batchSize() && bytes < POLL_BYTES && inbox.hasNext()) {
                boolean alone = inbox.nextIsSuspect();
                if (alone && !taken.isEmpty()) break;
                TakenFile file = read(inbox.peek(), out);
                inbox.advance(file != null);
                if (file == null) continue;
                taken.add(file);
                bytes += file.size();
                if (alone) break;
            }
        } catch (RuntimeException e) {
            inbox.putBack(taken);
            throw e;
        }
        return taken.isEmpty() ? null : taken;
    }

    /** Sends a listed file, unless it is gone, no longer wanted, unreadable or being written. */
    private @Nullable TakenFile read(Path path, Output out) {
        try {
            var facts = Files.readAttributes(path, BasicFileAttributes.class);
            if (!inbox().wants(facts)) return null;
            ContentWriter content = out.newContent(facts.size());
            try (InputStream in = Files.newInputStream(path)) {
                content.readFrom(in);
            }
            var taken = TakenFile.of(path, facts);
            if (!taken.isUnchanged()) return null;
            Object[] attributes = describer.describe(path, facts);
            FlowFile file = out.create(content.finish()).with(FileDescriber.NAMES, attributes);
            out.received(file, path.toUri().toString());
            out.send(Route.SUCCESS, file);
            return taken;
        } catch (NoSuchFileException takenByAnother) {
            return null;
        } catch (IOException e) {
            inbox().unreadable(path, e);
            return null;
        }
    }

    @Override
    public void acknowledge(List<List<TakenFile>> polls) {
        polls.forEach(poll -> poll.forEach(inbox()::settle));
    }

    @Override
    public void rewind(List<List<TakenFile>> polls, Throwable cause) {
        int blamed = cause instanceof OutageException ? 0 : 1;
        polls.subList(blamed, polls.size()).reversed().forEach(inbox()::putBack);
        polls.subList(0, blamed).forEach(inbox()::suspect);
    }

    @Override
    public boolean isDry() {
        return inbox().isDry();
    }

    private Inbox inbox() {
        return requireNonNull(started, "not started");
    }
}
