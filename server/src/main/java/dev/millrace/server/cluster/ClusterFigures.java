package dev.millrace.server.cluster;

import dev.millrace.api.Severity;
import dev.millrace.cluster.queue.BalancedQueue;
import dev.millrace.server.http.Feed;
import dev.millrace.server.http.Role;
import dev.millrace.server.nodes.JvmFigures;
import dev.millrace.server.watch.BulletinList;
import dev.millrace.server.watch.BulletinView;
import dev.millrace.server.watch.Figures;
import dev.millrace.server.watch.QueueStatistics;
import dev.millrace.server.watch.Statistics;
import dev.millrace.server.watch.StatisticsChanges;
import dev.millrace.server.watch.StatisticsHistory;
import dev.millrace.server.watch.StepStatistics;
import dev.millrace.server.workspace.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The figures of all nodes together. Each works out its own rates and charts, and is asked only when somebody looks. */
final class ClusterFigures {
    private static final Duration REFRESH = Duration.ofSeconds(1);
    private static final int RECENT_BULLETINS = 100;
    private static final String KAFKA = "Kafka";

    private final Roster roster;
    private final KafkaQueues inKafka;
    private final Workspace workspace;
    private final ClusterBulletins numbering;
    private final Question<Role, Statistics> statistics;
    private final Question<Role, BulletinList> bulletins;
    private final Question<Chart, StatisticsHistory> history;
    private final Question<Boolean, JvmFigures> jvms;

    /** What the streams of one role and node share, however many they are. */
    private final Map<List<Object>, Recent> recent = new ConcurrentHashMap<>();

    private volatile List<String> reportedMissing = List.of();

    private record Chart(String span, Set<String> ids) {}

    private record Recent(long askedAt, CompletableFuture<Statistics> answer) {}

    ClusterFigures(Question.Line line, Figures own, KafkaQueues inKafka, Workspace workspace) {
        this.roster = line.roster();
        this.inKafka = inKafka;
        this.workspace = workspace;
        this.numbering = new ClusterBulletins(roster);
        this.statistics =
                new Question<>(line, "statistics", Role.class, Statistics.class, Question.QUICK, own::statistics);
        this.bulletins = new Question<>(
                line,
                "bulletins",
                Role.class,
                BulletinList.class,
                Question.QUICK,
                role -> new BulletinList(own.bulletins(role)));
        this.history = new Question<>(
                line,
                "history",
                Chart.class,
                StatisticsHistory.class,
                Question.QUICK,
                chart -> own.history(chart.span(), chart.ids()));
        this.jvms =
                new Question<>(line, "jvm", Boolean.class, JvmFigures.class, Question.QUICK, any -> JvmFigures.own());
    }

    /** @param node the id of one; null for all, and for what waits in Kafka */
    Figures of(@Nullable String node) {
        return new View(node);
    }

    Gathered<Statistics> gather(@Nullable String node) {
        return statistics.ask(node, Role.VIEWER);
    }

    JvmFigures jvm(@Nullable String node) {
        return jvms.ask(node, true).joined(JvmFigures::plus);
    }

    private Statistics sum(@Nullable String node, Role role) {
        var sizes = CompletableFuture.supplyAsync(
                () -> node == null ? inKafka.sizes() : Optional.of(Map.<String, BalancedQueue.Size>of()),
                Thread::startVirtualThread);
        Gathered<Statistics> gathered = statistics.ask(node, role);
        Map<String, StepStatistics> steps = new LinkedHashMap<>();
        Map<String, QueueStatistics> queues = new LinkedHashMap<>();
        Map<String, Long> counters = new TreeMap<>();
        var said = new HashMap<String, List<BulletinView>>();
        gathered.answers().forEach((id, part) -> {
            part.steps().forEach((key, step) -> steps.merge(key, step, Sums::of));
            part.queues().forEach((key, queue) -> queues.merge(key, queue, Sums::of));
            part.counters().forEach((key, count) -> counters.merge(key, count, Long::sum));
            said.put(id, part.bulletins());
        });
        var missing = new ArrayList<>(gathered.missing());
        sizes.join()
                .ifPresentOrElse(
                        waiting -> waiting.forEach((id, size) -> queues.merge(
                                id,
                                inKafka.describe(
                                        id, size, steps, gathered.answers().size()),
                                Sums::of)),
                        () -> missing.add(KAFKA));
        if (node == null) report(missing);
        List<BulletinView> latest = numbering.merge(said);
        return new Statistics(
                Instant.now(),
                workspace.current().revision(),
                true,
                steps,
                queues,
                counters,
                latest.subList(Math.max(0, latest.size() - RECENT_BULLETINS), latest.size()),
                missing);
    }

    /** As a bulletin, it reaches those whose client knows nothing of clusters. */
    private void report(List<String> missing) {
        if (!missing.isEmpty() && !missing.equals(reportedMissing))
            workspace
                    .engine()
                    .report(
                            Severity.WARN,
                            "No answer comes from " + String.join(", ", missing)
                                    + ". The cluster's figures lack that share.");
        reportedMissing = missing;
    }

    private final class View implements Figures {
        private final @Nullable String node;

        View(@Nullable String node) {
            this.node = node;
        }

        @Override
        public Statistics statistics(Role role) {
            return sum(node, role);
        }

        @Override
        public Feed<Statistics> feed(Role role) {
            var changes = new StatisticsChanges();
            var due = new AtomicLong(System.nanoTime());
            return patience -> {
                TimeUnit.NANOSECONDS.sleep(due.get() - System.nanoTime());
                Recent latest = recent(role);
                due.set(latest.askedAt() + REFRESH.toNanos());
                return changes.next(latest.answer().join());
            };
        }

        @Override
        public StatisticsHistory history(String span, Set<String> ids) {
            return history.ask(node, new Chart(span, ids)).joined(Sums::of);
        }

        @Override
        public List<BulletinView> bulletins(Role role) {
            Gathered<BulletinList> gathered = bulletins.ask(node, role);
            if (node == null) report(gathered.missing());
            return numbering.merge(gathered.answers().entrySet().stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, each -> each.getValue().bulletins())));
        }

        @Override
        public Figures of(@Nullable String other) {
            return other == null ? this : new View(roster.named(other).id());
        }

        private Recent recent(Role role) {
            long now = System.nanoTime();
            return recent.compute(
                    List.of(role, String.valueOf(node)),
                    (key, known) -> known != null
                                    && (!known.answer().isDone() || now - known.askedAt() < REFRESH.toNanos())
                            ? known
                            : new Recent(
                                    now,
                                    CompletableFuture.supplyAsync(() -> sum(node, role), Thread::startVirtualThread)));
        }
    }
}
