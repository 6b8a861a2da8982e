package dev.millrace.script.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Runs a command, and makes a FlowFile of its output: of all of it, or of the lines of each period while it runs on. */
@Component(
        nifi = "org.apache.nifi.processors.standard.ExecuteProcess",
        routes = "success: The output, if there was any.")
public final class ExecuteProcess implements Source<Boolean> {
    /** The command's path. */
    @Writes
    static final String COMMAND = "command";

    /** Its arguments, as they were written. */
    @Writes
    static final String ARGUMENTS = "command.arguments";

    /**
     * @param command The program: a path, or a name on the PATH.
     * @param arguments The arguments, with the delimiter between them. Double quotes group.
     * @param batchDuration For a command that keeps running: how long to collect lines for each FlowFile.
     * @param joinsErrors Whether its error output is part of the FlowFile. If not, it is reported.
     * @param directory Where the command runs.
     * @param delimiter The character between arguments.
     * @param mimeType The {@code mime.type} to set, where there is no Batch Duration.
     * @param timeout Without a Batch Duration, how long the command may run before it is killed; 0 sec for no limit.
     * @param environment Environment variables for the command.
     */
    public record Settings(
            @Property(value = "Command", environment = true) String command,

            @Property(value = "Command Arguments", environment = true) @Nullable
            String arguments,

            @Property("Batch Duration") @Nullable Duration batchDuration,

            @Property("Redirect Error Stream") @Default("false")
            boolean joinsErrors,

            @Property(value = "Working Directory", environment = true) @Nullable
            Path directory,

            @Property(Arguments.DELIMITER) @Default(" ") String delimiter,

            @Property(value = "MIME Type", nifi23 = "Output MIME type") @Nullable
            String mimeType,

            @Property(value = Commands.TIMEOUT, since = Property.Since.MILLRACE) @Default("1 hour")
            Duration timeout,

            @Dynamic SequencedMap<String, String> environment) {}

    private final Settings settings;
    private final RunningCommand.Launch launch;
    private final ExecutorService threads = Commands.threads();
    private @Nullable Context context;
    private volatile @Nullable RunningCommand running;
    private byte[] partialLine = new byte[0];

    public ExecuteProcess(Settings settings) {
        this.settings = settings;
        var command = new ArrayList<>(List.of(settings.command));
        var written = new Arguments.Piece(Objects.requireNonNullElse(settings.arguments, ""), true);
        command.addAll(Arguments.split(List.of(written), Arguments.delimiter(settings.delimiter)));
        this.launch =
                new RunningCommand.Launch(command, settings.directory, settings.environment, settings.joinsErrors);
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
    public Optional<String> bestEffort() {
        return Optional.of("a command's output cannot be read a second time");
    }

    @Override
    public boolean isDry() {
        return running == null;
    }

    @Override
    public @Nullable Boolean poll(Output out) throws IOException {
        RunningCommand command = running != null ? running : new RunningCommand(launch, Bytes.EMPTY, threads);
        running = command;
        ContentWriter output = out.newContent(0);
        output.write(partialLine);
        long deadline = Commands.deadline(Objects.requireNonNullElse(settings.batchDuration, settings.timeout));
        boolean runsOn = false;
        try {
            boolean ended = command.copyTo(output, deadline);
            runsOn = !ended && settings.batchDuration != null;
            if (!runsOn) report(ended ? command.awaitExit(Commands.deadline(settings.timeout)) : null);
        } finally {
            if (!runsOn) end();
        }
        Content content = runsOn ? wholeLines(output.finish()) : output.finish();
        if (content.size() == 0) return null;
        FlowFile file = out.create(content).with(COMMAND, settings.command).with(ARGUMENTS, settings.arguments);
        out.send(
                Route.SUCCESS,
                settings.batchDuration == null ? file.with(FlowFile.MIME_TYPE, settings.mimeType) : file);
        return true;
    }

    @Override
    public void close() {
        end();
        threads.shutdownNow();
    }

    private void report(RunningCommand.@Nullable Exit exit) throws IOException {
        if (exit == null) throw new IOException(Commands.timedOut(settings.timeout));
        if (exit.status() != 0 || !exit.errors().isBlank())
            requireNonNull(context)
                    .report(
                            Severity.WARN,
                            settings.command + " ended with status " + exit.status() + ". " + exit.errors());
    }

    /** Holds back a last line that has not ended, unless it is longer than any line should be. */
    private Content wholeLines(Content output) throws IOException {
        long from = Math.max(0, output.size() - (1 << 20));
        byte[] tail = output.slice(from, output.size() - from).bytes().toArray();
        int end = tail.length;
        while (end > 0 && tail[end - 1] != '\n') end--;
        if (end == 0 && from > 0) end = tail.length;
        partialLine = Arrays.copyOfRange(tail, end, tail.length);
        return output.slice(0, from + end);
    }

    private void end() {
        RunningCommand command = running;
        if (command != null) command.close();
        running = null;
        partialLine = new byte[0];
    }
}
