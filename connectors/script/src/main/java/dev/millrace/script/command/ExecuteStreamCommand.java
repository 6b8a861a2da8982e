package dev.millrace.script.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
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
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.ExpressionLanguage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command for each FlowFile, with the content as its input, and takes its output as new content or as an
 * attribute. No shell is involved, and an attribute in the arguments stays one argument, whatever it holds.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ExecuteStreamCommand",
        routes = {
            "output stream: The output of a command that ended with status 0.",
            "nonzero status: The output of one that did not, or that was killed for taking too long. Penalized.",
            "original: The input, with the command's attributes. The only route if the output goes to an attribute."
        })
public final class ExecuteStreamCommand implements Processor {
    /** The command's path. */
    @Writes
    static final String COMMAND = "execution.command";

    /** Its arguments, with sensitive ones masked. */
    @Writes
    static final String ARGUMENTS = "execution.command.args";

    /** Its exit status; -1 if it was killed for taking too long. */
    @Writes
    static final String STATUS = "execution.status";

    /** The first 4,000 bytes of its error output. */
    @Writes
    static final String ERROR = "execution.error";

    private static final Route OUTPUT = new Route("output stream");
    private static final Route NONZERO = new Route("nonzero status");
    static final String STRATEGY = "Command Arguments Strategy";
    private static final String MASK = new Secret("").toString();
    private static final Pattern NUMBERED = Pattern.compile("command\\.argument\\.(\\d{1,9})");

    /**
     * @param directory Where the command runs. It is made if it is missing.
     * @param command The program: a path, or a name on the PATH.
     * @param strategy Where the arguments come from.
     * @param arguments The arguments, with the delimiter, a tab or a line break between them. Double quotes group.
     * @param delimiter The character between arguments.
     * @param ignoresInput Whether the command gets no input, in place of the content.
     * @param attribute If set, the output goes to this attribute of the input.
     * @param maxAttributeLength How many bytes of output go to the attribute.
     * @param mimeType The {@code mime.type} to set.
     * @param timeout How long the command may run before it is killed; 0 sec for no limit.
     * @param dynamic {@code command.argument.1} and so on are arguments; all others are environment variables.
     */
    public record Settings(
            @Property("Working Directory") @Nullable Expression<String> directory,
            @Property("Command Path") Expression<String> command,

            @Property(value = STRATEGY, nifi23 = "argumentsStrategy") @Default("ONE_PROPERTY")
            Strategy strategy,

            @Property("Command Arguments") @When(property = STRATEGY, is = "ONE_PROPERTY") @Nullable
            Expression<String> arguments,

            @Property(Arguments.DELIMITER) @When(property = STRATEGY, is = "ONE_PROPERTY") @Default(";")
            String delimiter,

            @Property("Ignore STDIN") @Default("false") boolean ignoresInput,

            @Property("Output Destination Attribute") @Nullable
            String attribute,

            @Property(value = "Max Attribute Length", min = 1) @Default("256")
            int maxAttributeLength,

            @Property("Output MIME Type") @Nullable String mimeType,

            @Property(value = Commands.TIMEOUT, since = Property.Since.MILLRACE) @Default("1 hour")
            Duration timeout,

            @Dynamic SequencedMap<String, Expression<String>> dynamic) {}

    public enum Strategy {
        /** All in "Command Arguments". */
        @Choice("Command Arguments Property")
        ONE_PROPERTY,
        /** One in each of the properties {@code command.argument.1}, {@code command.argument.2} and so on. */
        @Choice("Dynamic Property Arguments")
        NUMBERED_PROPERTIES
    }

    private final Settings settings;
    private final char delimiter;
    private final List<Expression<String>> parts;
    private final SortedMap<Integer, Expression<String>> numbered = new TreeMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final ExecutorService threads = Commands.threads();
    private @Nullable Context context;

    public ExecuteStreamCommand(Settings settings) {
        this.settings = settings;
        this.delimiter = Arguments.delimiter(settings.delimiter);
        this.parts = settings.arguments == null ? List.of() : ExpressionLanguage.parts(settings.arguments);
        settings.dynamic.forEach((name, value) -> {
            Matcher argument = NUMBERED.matcher(name);
            if (!argument.matches()) environment.put(name, value.constant().orElseGet(() -> asWritten(name, value)));
            else if (settings.strategy == Strategy.NUMBERED_PROPERTIES)
                numbered.put(Integer.valueOf(argument.group(1)), value);
        });
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return settings.attribute != null ? Set.of(Route.ORIGINAL) : Set.of(OUTPUT, NONZERO, Route.ORIGINAL);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    /** A crash then repeats one command. */
    @Override
    public int batchLimit() {
        return 1;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) run(file, out);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** As in NiFi, an environment variable takes no expression. */
    private static String asWritten(String name, Expression<String> value) {
        if (!value.text().equals(MASK) && !value.text().contains("#{")) return value.text();
        throw new SettingException(name, "an environment variable takes no expression. Write $${ for a literal ${.");
    }

    private void run(FlowFile file, Output out) throws IOException {
        var attributes = new LinkedHashMap<String, String>();
        List<String> command = command(file, attributes);
        String place = settings.directory == null ? "" : settings.directory.evaluate(file);
        Path directory = place.isBlank() ? null : Files.createDirectories(Path.of(place));
        ContentWriter output = out.newContent(0);
        long deadline = Commands.deadline(settings.timeout);
        RunningCommand.Exit exit;
        try (var running = new RunningCommand(
                new RunningCommand.Launch(command, directory, environment, false),
                settings.ignoresInput ? Bytes.EMPTY : file.content(),
                threads)) {
            exit = running.copyTo(settings.attribute == null ? output : firstBytes(output), deadline)
                    ? running.awaitExit(deadline)
                    : null;
        }
        if (exit == null) exit = new RunningCommand.Exit(-1, Commands.timedOut(settings.timeout));
        attributes.put(STATUS, String.valueOf(exit.status()));
        attributes.put(ERROR, exit.errors());
        if (exit.status() != 0)
            requireNonNull(context)
                    .report(
                            Severity.ERROR,
                            command.getFirst() + " ended with status " + exit.status() + " for " + file + ". "
                                    + exit.errors());
        send(file, output.finish(), attributes, exit.status() == 0, out);
    }

    private void send(FlowFile file, Content output, Map<String, String> attributes, boolean succeeded, Output out)
            throws IOException {
        if (settings.attribute != null) {
            Content start = output.slice(0, Math.min(output.size(), settings.maxAttributeLength));
            out.send(
                    Route.ORIGINAL,
                    file.with(
                                    settings.attribute,
                                    RunningCommand.textOfStart(start.bytes().toArray()))
                            .with(attributes));
            return;
        }
        if (settings.mimeType != null) attributes.put(FlowFile.MIME_TYPE, settings.mimeType);
        FlowFile result = file.child(output).with(attributes);
        if (succeeded) out.send(OUTPUT, result);
        else out.sendPenalized(NONZERO, result);
        out.send(Route.ORIGINAL, file.with(attributes));
    }

    private OutputStream firstBytes(ContentWriter output) {
        return new ThresholdingOutputStream(
                Integer.MAX_VALUE,
                null,
                stream -> output.size() < settings.maxAttributeLength ? output : OutputStream.nullOutputStream());
    }

    private List<String> command(FlowFile file, Map<String, String> attributes) {
        var command = new ArrayList<>(List.of(settings.command.evaluate(file)));
        attributes.put(COMMAND, command.getFirst());
        if (settings.strategy == Strategy.NUMBERED_PROPERTIES) {
            var shown = new ArrayList<String>();
            for (Expression<String> argument : numbered.values()) {
                command.add(argument.evaluate(file));
                shown.add(argument.text().equals(MASK) ? MASK : command.getLast());
            }
            attributes.put(ARGUMENTS, String.join("\t", shown).trim());
        } else if (settings.arguments != null) {
            List<Arguments.Piece> pieces = parts.stream()
                    .map(part -> new Arguments.Piece(
                            part.evaluate(file), part.constant().isPresent()))
                    .toList();
            command.addAll(Arguments.split(pieces, delimiter));
            attributes.put(ARGUMENTS, pieces.stream().map(Arguments.Piece::text).collect(Collectors.joining()));
        }
        return command;
    }
}
