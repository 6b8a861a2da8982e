package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Severity;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.FlowBytes;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.server.flow.FlowChange;
import dev.millrace.server.flow.FlowView;
import dev.millrace.server.flow.ProblemView;
import dev.millrace.server.flow.Replaced;
import dev.millrace.server.flow.Replacement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = "Replaces a server's flow with a file's. Only what differs restarts, and new steps start.")
final class ApplyCommand extends ClientCommand {
    private static final String TEXT = "/api/flow/text";

    @Parameters(paramLabel = "FLOW", description = "A flow in YAML, or one from NiFi.")
    Path file = Path.of("");

    @Option(names = "--dry-run", description = "Only show what would change.")
    boolean dryRun;

    @Option(names = "--force", description = "Apply a flow that has errors. Its invalid steps do not run.")
    boolean force;

    @Override
    int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException {
        FlowView running = ServedFlow.of(server).view();
        String text = text(Path.of(running.file()));
        Replaced tried =
                server.call("PUT", TEXT, new Replacement(text, file.toString(), null, true, null), Replaced.class);
        tried.differences().forEach(terminal::print);
        tried.problems().forEach(problem -> terminal.warn(describe(problem)));
        if (!force && tried.problems().stream().anyMatch(problem -> problem.severity() == Severity.ERROR)) {
            terminal.warn("The flow has errors, so nothing has changed. Correct them, or add --force.");
            return 1;
        }
        if (dryRun) {
            terminal.print(
                    tried.differences().isEmpty()
                            ? "Nothing would change."
                            : "This was a dry run. Nothing has changed.");
            return 0;
        }
        var replacement = new Replacement(text, file.toString(), running.revision(), false, true);
        FlowChange change = requireNonNull(
                server.call("PUT", TEXT, replacement, Replaced.class).change());
        change.notes().forEach(terminal::warn);
        terminal.print(
                change.revision() == running.revision()
                        ? "Nothing has changed."
                        : "The flow is now at revision " + change.revision() + ".");
        return 0;
    }

    private String text(Path served) throws IOException {
        var place = new Location(file.toString(), 0);
        byte[] content = FlowBytes.read(file, place);
        if (FlowReader.isYaml(file.toString(), content)) {
            String yaml = YamlFile.of(file, content).text();
            if (hasIncludes(content) && !Objects.equals(folderOf(file), folderOf(served))) {
                throw new Refusal(file + " includes other files, and the server would take those beside " + served
                        + " for them. Make one file of it with \"millrace convert\".");
            }
            return yaml;
        }
        try {
            byte[] plain = file.toString().endsWith(".gz") ? FlowBytes.gunzip(content, place) : content;
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(plain)).toString();
        } catch (CharacterCodingException e) {
            throw new Refusal(file + " is not text in UTF-8. Make YAML of it with \"millrace convert\".");
        }
    }

    /** Of YAML that is known to be readable where it is. */
    private boolean hasIncludes(byte[] content) {
        try {
            FlowReader.read(file.toString(), content);
            return false;
        } catch (UnreadableFlowException cannotStandAlone) {
            return true;
        }
    }

    private static @Nullable Path folderOf(Path file) {
        return file.toAbsolutePath().normalize().getParent();
    }

    private static String describe(ProblemView problem) {
        return (problem.severity() == Severity.ERROR ? "error: " : "warning: ") + problem.subject()
                + (problem.property() == null ? "" : ", property \"" + problem.property() + "\"") + ": "
                + problem.message();
    }
}
