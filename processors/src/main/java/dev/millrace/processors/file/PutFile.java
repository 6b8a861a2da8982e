package dev.millrace.processors.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes each FlowFile's content to a file named by its {@code filename} attribute. The file appears whole or not at
 * all, and is on disk before the FlowFile goes to {@code success}. If the disk is full, FlowFiles wait.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.PutFile",
        routes = {"success: Written and synced.", "failure: Not written, and penalized."})
public final class PutFile implements Sink<PutFile.Prepared> {
    /**
     * @param directory The folder to write to, such as {@code /data/out/${region}}.
     * @param conflict What to do if the folder has a file of that name.
     * @param createDirectories Whether to create the folder if it is missing. Otherwise the FlowFile fails.
     * @param maxFiles A FlowFile fails if its folder already has this many other entries.
     */
    public record Settings(
            @Property("Directory") Expression<String> directory,

            @Property("Conflict Resolution Strategy") @Default("FAIL")
            Conflict conflict,

            @Property("Create Missing Directories") @Default("true")
            boolean createDirectories,

            @Property("Maximum File Count") @Nullable Integer maxFiles,
            @Include FileMetadata.Settings metadata) {}

    public enum Conflict {
        /** Replaces the file, in one step. */
        @Choice("replace")
        REPLACE,
        /** Leaves the file, and sends the FlowFile to {@code success} unwritten. */
        @Choice("ignore")
        IGNORE,
        /** Leaves the file, and sends the FlowFile to {@code failure}. */
        @Choice("fail")
        FAIL
    }

    /** A FlowFile with its destination, or the reason why it has none. */
    public sealed interface Prepared {}

    record Delivery(FlowFile file, Path folder, Path target, FileMetadata metadata) implements Prepared {}

    record Refusal(FlowFile file, String reason) implements Prepared {}

    private final Settings settings;
    private final PathSetting directory;
    private @Nullable Disk disk;

    public PutFile(Settings settings) {
        settings.metadata().check();
        this.settings = settings;
        this.directory = new PathSetting("Directory", settings.directory());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void start(Context context) {
        disk = new Disk(context);
    }

    @Override
    public Prepared prepare(FlowFile file) {
        try {
            Path folder = directory.evaluate(file);
            Path target = inside(folder, Objects.requireNonNullElse(file.attribute(FlowFile.FILENAME), ""));
            // Asking for the size prints unprinted records: here, on all cores, and not in the ordered write.
            file.content().size();
            return new Delivery(file, folder, target, settings.metadata().evaluate(file));
        } catch (BadDataException e) {
            return new Refusal(file, requireNonNull(e.getMessage()));
        }
    }

    static Path inside(Path folder, String filename) {
        try {
            Path target = folder.resolve(filename);
            boolean plain = !filename.equals(".")
                    && !filename.equals("..")
                    && folder.equals(target.getParent())
                    && filename.equals(target.getFileName().toString());
            if (plain) return target;
        } catch (InvalidPathException e) {
            throw new BadDataException("The filename attribute is not a valid name: " + e.getReason() + ".", e);
        }
        throw new BadDataException("The filename attribute is \"" + filename
                + "\", which is not the plain name of a file. Put any folders in the Directory property.");
    }

    @Override
    public void write(List<Prepared> batch, Output out) {
        var deliveries = new ArrayList<Delivery>(batch.size());
        for (Prepared prepared : batch) {
            switch (prepared) {
                case Delivery delivery -> deliveries.add(delivery);
                case Refusal refusal -> out.failPenalized(Route.FAILURE, refusal.file(), refusal.reason());
            }
        }
        try (var writing = new BatchWriter(settings, requireNonNull(disk, "not started"), out)) {
            writing.write(deliveries);
        }
    }

    @Override
    public void close() {
        if (disk != null) disk.close();
    }
}
