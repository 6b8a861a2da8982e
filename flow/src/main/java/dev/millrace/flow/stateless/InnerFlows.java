package dev.millrace.flow.stateless;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.UnreadableFlowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Loads the flows that ExecuteStateless steps name, and remembers them, since a server plans at every edit. Any thread may
 * use it.
 */
public final class InnerFlows {
    private static final int CAPACITY = 500;

    /** Until then a registry that is away is not asked again, lest every edit wait for it. */
    private static final Duration FAILURE_LIFE = Duration.ofSeconds(30);

    /** @param source differs if another flow is meant, or its file has changed */
    private record Loaded(String source, @Nullable Flow flow, String failure, Instant at) {}

    private final Map<String, Loaded> byStep = new LinkedHashMap<>();
    private final Clock clock;
    private final @Nullable FlowRegistry ownRegistry;

    /** @param ownRegistry serves the steps that give no "Registry URL" */
    public InnerFlows(Clock clock, @Nullable FlowRegistry ownRegistry) {
        this.clock = clock;
        this.ownRegistry = ownRegistry;
    }

    /** Has the next plan load a step's flow anew. NiFi does that whenever the step is started. */
    public synchronized void forget(String stepId) {
        byStep.keySet().removeIf(id -> id.equals(stepId) || id.startsWith(Graft.prefix(stepId)));
    }

    /** @param namedAt where the step is written */
    synchronized Flow load(String stepId, FlowAddress address, Location namedAt) throws IOException {
        Path file = address.isLocalFile() ? path(requireNonNull(address.file()), namedAt) : null;
        String source = file != null
                ? file + " " + file.toFile().lastModified() + " "
                        + file.toFile().length()
                : Arrays.asList(
                                address.file(),
                                address.registryUrl(),
                                address.bucket(),
                                address.name(),
                                address.version())
                        .toString();
        Loaded known = byStep.remove(stepId);
        if (known == null
                || !known.source().equals(source)
                || (known.flow() == null && known.at().plus(FAILURE_LIFE).isBefore(clock.instant()))) {
            try {
                known = new Loaded(source, file != null ? read(file) : fetch(address), "", clock.instant());
            } catch (IOException | UncheckedIOException | UnreadableFlowException e) {
                known = new Loaded(source, null, String.valueOf(e.getMessage()), clock.instant());
            }
        }
        if (byStep.size() >= CAPACITY) byStep.remove(byStep.keySet().iterator().next());
        byStep.put(stepId, known);
        if (known.flow() == null) throw new IOException(known.failure());
        return known.flow();
    }

    private static Flow read(Path file) throws IOException {
        // Reading a pipe or a device might never end.
        if (Files.exists(file) && !Files.isRegularFile(file)) throw new IOException(file + " is not a file.");
        return FlowReader.read(file);
    }

    private Flow fetch(FlowAddress address) throws IOException {
        var download = new Download(address.timeout(), address.tls());
        if (address.file() != null) return FlowReader.read(Download.safe(address.file()), download.get(address.file()));
        FlowRegistry registry =
                address.registryUrl() == null ? ownRegistry : new NifiRegistry(address.registryUrl(), download);
        if (registry == null)
            throw new IOException(
                    "no registry is known here. Give \"Registry URL\", or use \"millrace run\" or \"millrace serve\".");
        return registry.load(requireNonNull(address.bucket()), requireNonNull(address.name()), address.version());
    }

    private static Path path(String text, Location namedAt) throws IOException {
        try {
            return text.startsWith("file:")
                    ? Path.of(URI.create(text))
                    : Path.of(namedAt.file()).resolveSibling(text);
        } catch (IllegalArgumentException e) {
            throw new IOException("\"" + Download.safe(text) + "\" is not a path.", e);
        }
    }
}
