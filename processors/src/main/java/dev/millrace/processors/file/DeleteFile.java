package dev.millrace.processors.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Deletes the file, or the empty folder, that each FlowFile names. The FlowFile is safe on disk before that. */
@Component(
        nifi = "org.apache.nifi.processors.standard.DeleteFile",
        routes = {"success: Deleted.", "not found: There is no such file.", "failure: Not deleted, and penalized."})
public record DeleteFile(Settings settings) implements Processor {
    private static final Route NOT_FOUND = new Route("not found");

    /**
     * @param directory The folder that holds the file.
     * @param filename The file's name, with no folder in it. Of a link, the link is deleted.
     */
    public record Settings(
            @Property("Directory Path") @Default("${absolute.path}")
            Expression<String> directory,

            @Property("Filename") @Default("${filename}") Expression<String> filename) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, NOT_FOUND, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    /** The FlowFile may hold the only other copy of the file, so it must rest first. */
    @Override
    public boolean needsLastingIds() {
        return true;
    }

    @Override
    public Optional<String> bestEffortWhenStateless() {
        return Optional.of("a rollback does not bring back the files that it deleted");
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        var directory = new PathSetting("Directory Path", settings.directory());
        for (FlowFile file : batch) {
            try {
                delete(
                        file,
                        PutFile.inside(
                                directory.evaluate(file), settings.filename().evaluate(file)),
                        out);
            } catch (BadDataException e) {
                out.failPenalized(Route.FAILURE, file, requireNonNull(e.getMessage()));
            }
        }
    }

    private static void delete(FlowFile file, Path path, Output out) {
        try {
            out.send(Files.deleteIfExists(path) ? Route.SUCCESS : NOT_FOUND, file);
        } catch (IOException e) {
            out.failPenalized(Route.FAILURE, file, "Cannot delete " + path + ": " + FileErrors.reason(e) + ".");
        }
    }
}
