package dev.millrace.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.http.Feed;
import dev.millrace.server.watch.TappedFlowFile;
import dev.millrace.server.workspace.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Taps a connection on every node. The listener's node keeps asking the others for what they have seen, and each removes
 * its tap once the questions end, so a node that dies leaves none behind.
 */
final class ClusterTaps {
    static final String ROUTE = "GET /api/queues/{id}/tap";

    private static final Duration REFRESH = Duration.ofMillis(400);

    /** Outlasts a round of questions that waits for Kafka and for a silent node. */
    private static final Duration UNASKED = Question.QUICK.multipliedBy(3);

    private static final int MOST_IN_AN_ANSWER = 100;

    private final Roster roster;
    private final Workspace workspace;
    private final Relay relay;
    private final Question<Listener, TappedFlowFile[]> sightings;
    private final Map<String, Held> held = new HashMap<>();

    private record Listener(String id, RelayedRequest request) {}

    private record Held(Feed<?> tap, long askedAt) {}

    ClusterTaps(Relay relay, Question.Line line, Workspace workspace) {
        this.relay = relay;
        this.roster = line.roster();
        this.workspace = workspace;
        this.sightings =
                new Question<>(line, "tap", Listener.class, TappedFlowFile[].class, Question.QUICK, this::drain);
    }

    /** @param node the id of one; null for all */
    Feed<TappedFlowFile> open(@Nullable String node, RelayedRequest request) {
        return new Merged(node, new Listener(UUID.randomUUID().toString(), request));
    }

    private TappedFlowFile[] drain(Listener listener) throws Exception {
        Feed<?> tap = hold(listener);
        var seen = new ArrayList<TappedFlowFile>();
        while (seen.size() < MOST_IN_AN_ANSWER && tap.next(Duration.ZERO) instanceof TappedFlowFile next)
            seen.add(next);
        return seen.toArray(TappedFlowFile[]::new);
    }

    private synchronized Feed<?> hold(Listener listener) throws Exception {
        Held before = held.get(listener.id());
        Feed<?> tap = before != null ? before.tap() : (Feed<?>) relay.handleHere(listener.request());
        held.put(listener.id(), new Held(tap, System.nanoTime()));
        if (before == null) {
            Thread.ofVirtual().start(() -> {
                while (!releaseIfUnasked(listener.id())) LockSupport.parkNanos(Question.QUICK.toNanos());
            });
        }
        return tap;
    }

    private synchronized boolean releaseIfUnasked(String id) {
        Held latest = requireNonNull(held.get(id));
        if (System.nanoTime() - latest.askedAt() < UNASKED.toNanos()) return false;
        held.remove(id);
        latest.tap().close();
        return true;
    }

    /** What all nodes have seen, or one. */
    private final class Merged implements Feed<TappedFlowFile> {
        private final @Nullable String node;
        private final Listener listener;
        private final Queue<TappedFlowFile> unshown = new PriorityQueue<>(Comparator.comparing(TappedFlowFile::time));

        /** The first question sets the taps, and is refused if the connection cannot have one. */
        Merged(@Nullable String node, Listener listener) {
            this.node = node;
            this.listener = listener;
            take(sightings.ask(node, listener).unlessAllRefused());
        }

        @Override
        public @Nullable TappedFlowFile next(Duration patience) throws InterruptedException {
            if (unshown.isEmpty()) {
                Thread.sleep(REFRESH);
                take(sightings.ask(node, listener));
            }
            return unshown.poll();
        }

        @Override
        public boolean isOver() {
            return unshown.isEmpty()
                    && workspace.current().index().find(listener.request().id()).isEmpty();
        }

        private void take(Gathered<TappedFlowFile[]> gathered) {
            gathered.answers()
                    .forEach((id, seen) -> Stream.of(seen).forEach(each -> unshown.add(each.on(roster.nameOf(id)))));
        }
    }
}
