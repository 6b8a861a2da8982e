package dev.millrace.processors.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.processors.content.EachFile;
import dev.millrace.stores.files.Completion;
import dev.millrace.stores.files.Level;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each FlowFile's content with that of a file. The file is moved or deleted only once its content is safe in
 * the flow, and only if it is still the file that was read.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.FetchFile",
        routes = {
            "success: With the file's content.",
            "not.found: There is no such file. Penalized.",
            "permission.denied: The file may not be read. Penalized.",
            "failure: It cannot be read, or could not be moved. Penalized."
        })
public final class FetchFile implements Processor {
    private static final Route NOT_FOUND = new Route("not.found");
    private static final Route DENIED = new Route("permission.denied");
    static final String COMPLETION = "Completion Strategy";
    private static final String DESTINATION = "Move Destination Directory";

    /**
     * @param file The file's path.
     * @param completion What becomes of the file.
     * @param destination The folder to move it to, which is created if it is missing.
     * @param conflict What to do if that folder has a file of the same name.
     * @param notFoundLevel How much the bulletin about a missing file matters.
     * @param deniedLevel How much the bulletin about a file that may not be read matters.
     */
    public record Settings(
            @Property("File to Fetch") @Default("${absolute.path}/${filename}")
            Expression<String> file,

            @Property(COMPLETION) @Default("NONE") Completion completion,

            @Property(DESTINATION) @When(property = COMPLETION, is = "MOVE", required = true) @Nullable
            Expression<String> destination,

            @Property("Move Conflict Strategy") @When(property = COMPLETION, is = "MOVE") @Default("RENAME")
            Conflict conflict,

            @Property(value = "File not Found Log Level", nifi23 = "Log level when file not found") @Default("ERROR")
            Level notFoundLevel,

            @Property(value = "Permission Denied Log Level", nifi23 = "Log level when permission denied")
            @Default("ERROR")
            Level deniedLevel) {}

    public enum Conflict {
        /** Moves the file under a name with a UUID in it. */
        @Choice("Rename")
        RENAME,
        /** Replaces the other file. */
        @Choice("Replace File")
        REPLACE,
        /** Leaves the other file, and deletes the one that was read. */
        @Choice("Keep Existing")
        KEEP,
        /** Leaves both, and sends the FlowFile to {@code failure}. */
        @Choice("Fail")
        FAIL
    }

    private final Settings settings;
    private final PathSetting source;
    private @Nullable Context context;

    public FetchFile(Settings settings) {
        this.settings = settings;
        source = new PathSetting("File to Fetch", settings.file());
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, NOT_FOUND, DENIED, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return settings.completion() == Completion.NONE ? EachFile.purityOf(List.of(settings.file())) : Purity.EFFECT;
    }

    /** One at a time, so that the engine can end a run that has fetched enough. */
    @Override
    public int batchLimit() {
        return purity() == Purity.PURE ? 1 : Processor.super.batchLimit();
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        var targets = new HashSet<Path>();
        for (FlowFile file : batch) {
            try {
                fetchOrTurnAway(file, source.evaluate(file), targets, out);
            } catch (BadDataException e) {
                out.failPenalized(Route.FAILURE, file, requireNonNull(e.getMessage()));
            }
        }
    }

    private void fetchOrTurnAway(FlowFile file, Path path, Set<Path> targets, Output out) {
        try {
            fetch(file, path, targets, out);
        } catch (IOException e) {
            String reason = "Cannot read " + path + ": " + FileErrors.reason(e) + ".";
            switch (e) {
                case NoSuchFileException missing ->
                    settings.notFoundLevel().turnAway(NOT_FOUND, file, reason, out, requireNonNull(context));
                case AccessDeniedException denied ->
                    settings.deniedLevel().turnAway(DENIED, file, reason, out, requireNonNull(context));
                default -> out.failPenalized(Route.FAILURE, file, reason);
            }
        }
    }

    /** @param targets where earlier files of the batch are going to be moved */
    private void fetch(FlowFile file, Path path, Set<Path> targets, Output out) throws IOException {
        var facts = Files.readAttributes(path, BasicFileAttributes.class);
        if (!facts.isRegularFile()) throw new IOException("Not a plain file");
        Path target = settings.completion() == Completion.MOVE ? target(file, path, targets) : null;
        ContentWriter content = out.newContent(facts.size());
        try (InputStream in = Files.newInputStream(path)) {
            content.readFrom(in);
        }
        FlowFile fetched = file.withContent(content.finish());
        out.received(fetched, "file://" + path);
        out.send(Route.SUCCESS, fetched);
        if (settings.completion() != Completion.NONE)
            out.afterCommit(file, () -> complete(TakenFile.of(path, facts), target));
    }

    private Path target(FlowFile file, Path path, Set<Path> targets) {
        Path folder = new PathSetting(DESTINATION, requireNonNull(settings.destination())).evaluate(file);
        Path target = folder.resolve(path.getFileName());
        try {
            if (!Files.isDirectory(folder)) Files.createDirectories(folder);
            if (!Files.isWritable(folder)) throw new AccessDeniedException(folder.toString());
            if (Files.isSameFile(folder, path.resolveSibling(""))) throw new IOException("It is there already");
        } catch (IOException e) {
            throw new BadDataException("Cannot move " + path + " to " + folder + ": " + FileErrors.reason(e) + ".", e);
        }
        if (settings.conflict() == Conflict.FAIL && (Files.exists(target) || !targets.add(target))) {
            throw new BadDataException(target + " exists. Remove it, or change the Move Conflict Strategy.");
        }
        return target;
    }

    private void complete(TakenFile taken, @Nullable Path target) {
        Path path = taken.path();
        try {
            if (!taken.isUnchanged()) throw new IOException("It changed after it was read");
            if (target == null) Files.delete(path);
            else if (!Files.exists(target)) Files.move(path, target);
            else moveOnto(path, target);
        } catch (IOException e) {
            String action = target == null ? "delete" : "move";
            requireNonNull(context)
                    .report(
                            Severity.WARN,
                            "Cannot %s %s: %s. What was read is in the flow."
                                    .formatted(action, path, FileErrors.reason(e)));
        }
    }

    private void moveOnto(Path path, Path taken) throws IOException {
        switch (settings.conflict()) {
            case RENAME ->
                Files.move(path, taken.resolveSibling(FileNames.beforeExtension(taken, "-" + UUID.randomUUID())));
            case REPLACE -> Files.move(path, taken, StandardCopyOption.REPLACE_EXISTING);
            case KEEP -> Files.delete(path);
            case FAIL -> throw new IOException("A file is in the way");
        }
    }
}
