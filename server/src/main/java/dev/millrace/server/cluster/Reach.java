package dev.millrace.server.cluster;

import dev.millrace.cluster.KafkaCluster;
import dev.millrace.cluster.Member;
import dev.millrace.server.http.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Tells who the members are, or within a few seconds that Kafka is away. However many ask, one question is under way. */
final class Reach {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final KafkaCluster cluster;
    private final String brokers;
    private CompletableFuture<List<Member>> question = CompletableFuture.completedFuture(List.of());
    private CompletableFuture<List<Member>> asking = question;

    Reach(KafkaCluster cluster, String brokers) {
        this.cluster = cluster;
        this.brokers = brokers;
    }

    /** Empty if Kafka is away. */
    Optional<List<Member>> members() {
        if (!cluster.isAdmitted()) return Optional.empty();
        return Optional.ofNullable(ask().handle((members, failure) -> members).join());
    }

    /** @throws Refusal if Kafka is away */
    void require() {
        if (members().isEmpty())
            throw new Refusal(503, problem() + " Nothing has changed. Until it is back, steps can only be stopped.");
    }

    String problem() {
        return "This node cannot reach the cluster's Kafka at " + brokers + ".";
    }

    private synchronized CompletableFuture<List<Member>> ask() {
        if (question.isDone()) {
            question = CompletableFuture.supplyAsync(cluster::members, Thread::startVirtualThread);
            asking = question.copy().orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        }
        return asking;
    }
}
