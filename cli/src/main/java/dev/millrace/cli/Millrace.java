package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.StartException;
import dev.millrace.engine.run.Causes;
import dev.millrace.engine.store.DataFolderException;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.Connectors;
import dev.millrace.flow.catalog.PluginException;
import dev.millrace.flow.catalog.Plugins;
import dev.millrace.flow.check.InvalidFlowException;
import dev.millrace.flow.read.UnreadableFlowException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code millrace} command. */
@Command(
        name = "millrace",
        description = "Visual dataflows for Kafka. Runs the flows that you have from Apache NiFi.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Millrace.Version.class)
public final class Millrace {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            ServeCommand.class,
            StatusCommand.class,
            TopCommand.class,
            TapCommand.class,
            TriggerCommand.class,
            ApplyCommand.class,
            RetireCommand.class,
            SignInCommand.class,
            TokenCommand.class,
            CheckCommand.class,
            ConvertCommand.class,
            DiffCommand.class,
            TestCommand.class,
            EvalCommand.class,
            DemoCommand.class,
            KafkaCommand.class,
            OffsetsCommand.class,
            ComponentsCommand.class,
            SchemaCommand.class,
            CompletionCommand.class,
            RehearseCommand.class);

    private static final String LIBRARY_LOG_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

    private static final Path DEFAULT_PLUGINS = Path.of("plugins");

    /** Finding the components opens every jar, so that goes on while the arguments are read. */
    private static final CompletableFuture<Catalog> CORE = Catalog.loadSoon(Millrace.class.getClassLoader());

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Holds jars with more components (default: plugins).")
    @Nullable
    Path plugins;

    private Millrace() {}

    public static void main(String[] args) {
        // Components report what users need to know; their libraries' logs are for debugging.
        System.setProperty(LIBRARY_LOG_LEVEL, System.getProperty(LIBRARY_LOG_LEVEL, "off"));
        // Or picocli would start Groovy, which takes a tenth of a second, to see whether commands are written in it.
        System.setProperty("picocli.disable.closures", "true");
        Shutdown.exitAfter(() -> commandLine(args).execute(args));
    }

    /** Given the arguments, it prepares only the command that they name: each takes picocli some 10 ms. */
    public static CommandLine commandLine(String... args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        var commandLine = new CommandLine(new Millrace());
        (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
        return commandLine
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                // A parameter's value may start with @.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Millrace::explain);
    }

    /** The components that a command can use: those that are built in, the connectors' and the plugins'. */
    static Catalog catalog(CommandSpec command) {
        Path folder = ((Millrace) command.root().userObject()).plugins;
        Catalog builtIn = Connectors.load(home().resolve("connectors"), CORE.join());
        if (folder == null && !Files.isDirectory(DEFAULT_PLUGINS)) return builtIn;
        return Plugins.load(Objects.requireNonNullElse(folder, DEFAULT_PLUGINS), builtIn);
    }

    /** The folder that holds the program's jar. */
    private static Path home() {
        URL jar = Millrace.class.getProtectionDomain().getCodeSource().getLocation();
        return Path.of(URI.create(jar.toString())).resolveSibling("");
    }

    private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
            throws Exception {
        int status = switch (failure) {
            case Refusal refusal -> CommandLine.ExitCode.USAGE;
            case dev.millrace.server.http.Refusal refusal -> CommandLine.ExitCode.USAGE;
            case InvalidFlowException invalid -> CommandLine.ExitCode.USAGE;
            case UnreadableFlowException unreadable -> CommandLine.ExitCode.USAGE;
            case PluginException plugin -> CommandLine.ExitCode.USAGE;
            case StartException start -> CommandLine.ExitCode.SOFTWARE;
            case DataFolderException data -> CommandLine.ExitCode.SOFTWARE;
            case IOException io -> CommandLine.ExitCode.SOFTWARE;
            default -> throw failure;
        };
        String message = failure instanceof IOException ? Causes.describe(failure) : failure.getMessage();
        command.getErr().println(Terminal.plain(String.valueOf(message)));
        return status;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Millrace.class.getPackage().getImplementationVersion();
            return new String[] {"millrace " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
