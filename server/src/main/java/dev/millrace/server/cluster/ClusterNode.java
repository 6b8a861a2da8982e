package dev.millrace.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.cluster.KafkaCluster;
import dev.millrace.engine.Controls;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.server.access.Shared;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.nodes.JvmFigures;
import dev.millrace.server.nodes.Membership;
import dev.millrace.server.nodes.Retirement;
import dev.millrace.server.watch.Figures;
import dev.millrace.server.workspace.Peers;
import dev.millrace.server.workspace.SharedFlow;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A server's part in a cluster, and the wiring of that. It is made before the workspace, {@linkplain #attach attached}
 * to it, and then {@linkplain #join joins}. Close the workspace first.
 */
public final class ClusterNode implements Peers, Shared.Maker, Membership, AutoCloseable {
    /** How long a node waits for Kafka before it starts from its copy. */
    private static final Duration BOOT_PATIENCE = Duration.ofSeconds(15);

    private final NodeOptions options;
    private final Path folder;
    private final KafkaCluster cluster;
    private final Reach reach;
    private final FlowDocument flow;
    private final List<SharedValue<?>> values = new ArrayList<>();
    private final Follower follower = new Follower(this::keepUp, this::warn);
    private final Roster roster;
    private final URI url;
    private final String name;
    private final CompletableFuture<Boolean> retired = new CompletableFuture<>();
    private volatile @Nullable Attached attached;

    private record Attached(
            Workspace workspace, Question.Line line, ClusterFigures figures, ClusterControls controls) {}

    /** It touches no network, and writes nothing. */
    public ClusterNode(NodeOptions options, Path dataFolder, URI url) throws IOException {
        this.options = options;
        this.url = url;
        this.name = options.name() != null
                ? options.name()
                : hostName(url) + (url.getPort() < 0 ? "" : ":" + url.getPort());
        this.folder = dataFolder.resolve("cluster").resolve(options.cluster().name());
        this.cluster = new KafkaCluster(options.cluster(), this::warn);
        this.reach = new Reach(cluster, options.cluster().brokers());
        this.flow = new FlowDocument(cluster, follower::wake);
        this.roster = new Roster(share(Shared.Subject.NODES, Roster.Nodes.class, new Roster.Nodes(List.of())));
    }

    public EngineOptions inCluster(EngineOptions engine) {
        return engine.withCluster(cluster);
    }

    /** Returns the figures of the whole cluster, given this node's. */
    public Figures attach(Workspace workspace, Figures own) {
        var line = new Question.Line(
                cluster.calls(), reach, roster, workspace.engine().nodeId());
        var inKafka = new KafkaQueues(cluster, reach, workspace, () -> remains().unbalanced());
        var figures = new ClusterFigures(line, own, inKafka, workspace);
        attached = new Attached(
                workspace,
                line,
                figures,
                new ClusterControls(
                        line, workspace.engine(), figures, new ClusterQueues(line, workspace.engine(), inKafka)));
        return figures.of(null);
    }

    /**
     * Takes the cluster's flow, or the copy if Kafka is away, and runs it. Closing the result ends the following of edits.
     *
     * @throws Refusal if the secret or the format is not the cluster's, or Kafka turns this node away
     */
    public AutoCloseable join(Routes routes) {
        Engine engine = parts().workspace().engine();
        ClusterRoutes.spread(routes, parts().line(), parts().workspace(), parts().figures());
        CompletableFuture<Boolean> admitted = cluster.connect();
        try {
            if (admitted.copy()
                    .completeOnTimeout(false, BOOT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .join()) follower.attempt();
            else warn(reach.problem() + " It starts from its copy of the flow, and joins when Kafka is back.");
        } catch (CompletionException e) {
            throw Refusal.badRequest(String.valueOf(requireNonNull(e.getCause()).getMessage()));
        }
        var unused = admitted.whenComplete((yes, refusal) -> {
            if (refusal == null) follower.start();
            else if (!admitted.isCancelled()) engine.fatal().complete(refusal);
        });
        engine.open();
        cluster.join(engine);
        return follower;
    }

    /** Completes once this node has handed over its queues, and has nothing left to do but stop. */
    public CompletableFuture<?> retired() {
        return retired;
    }

    @Override
    public <T> Shared<T> share(Shared.Subject subject, Class<T> type, T first) throws IOException {
        int number = switch (subject) {
            case USERS -> 2;
            case SESSIONS -> 3;
            case LINKS -> 4;
            case NODES -> 5;
        };
        var document = new JsonDocument<>(cluster.document(number), type);
        document.listen(follower::wake);
        var value = new SharedValue<>(
                document, folder.resolve(subject.name().toLowerCase(Locale.ROOT) + ".json"), first, reach::require);
        values.add(value);
        return value;
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public @Nullable SharedFlow latest() {
        return cluster.isAdmitted() ? flow.latest() : null;
    }

    @Override
    public void requireReach() {
        reach.require();
    }

    @Override
    public boolean propose(@Nullable SharedFlow base, SharedFlow next, Remains remains) {
        return flow.propose(base, next, remains);
    }

    @Override
    public Remains remains() {
        return flow.remains();
    }

    @Override
    public void catchUpLater() {
        follower.wake();
    }

    @Override
    public Controls controls(@Nullable String node) {
        return parts().controls().of(node == null ? null : roster.named(node).id());
    }

    @Override
    public ClusterView view() {
        return NodeViews.of(
                options.cluster().name(), parts().line(), parts().figures().gather(null));
    }

    @Override
    public JvmFigures jvm(@Nullable String node) {
        return parts().figures().jvm(node);
    }

    @Override
    public Optional<String> holderOf(long position) {
        return ClusterQueues.holderOf(position, roster);
    }

    @Override
    public synchronized Retirement retire() throws InterruptedException {
        reach.require();
        follower.close();
        try {
            long count = cluster.retire(parts().workspace().engine());
            roster.remove(parts().line().ownId());
            // The answer must be on its way before the server stops.
            retired.completeOnTimeout(true, 1, TimeUnit.SECONDS);
            return new Retirement(name, count);
        } catch (OutageException e) {
            throw new Refusal(
                    503,
                    e.getMessage()
                            + ". The node has ended its work and keeps the rest. Retire it again, or restart it.");
        }
    }

    @Override
    public void forget(String node) {
        Roster.Node found = roster.named(node);
        reach.require();
        if (reach.members().stream()
                .flatMap(List::stream)
                .anyMatch(member -> member.nodeId().equals(found.id())))
            throw Refusal.conflict(
                    "The node " + found.name() + " is up. Retire it instead, so that it hands over its queues.");
        roster.remove(found.id());
    }

    @Override
    public void close() {
        cluster.close();
    }

    private void keepUp() throws IOException {
        parts().workspace().keepUp();
        roster.enter(parts().line().ownId(), name, url.toString());
        for (SharedValue<?> value : values) value.keepUp();
    }

    private void warn(String message) {
        parts().workspace().engine().report(Severity.WARN, message);
    }

    private Attached parts() {
        return requireNonNull(attached);
    }

    private static String hostName(URI url) {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException nameless) {
            return url.getHost();
        }
    }
}
