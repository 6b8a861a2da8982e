package dev.millrace.server.cluster;

import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.cluster.FetchedContent;
import dev.millrace.cluster.queue.BalancedQueue;
import dev.millrace.engine.Engine;
import dev.millrace.engine.cluster.BalancedPlan;
import dev.millrace.engine.store.Rested;
import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection's queues on all nodes and its topic, as one queue. The high bits of a position say where a FlowFile is:
 * in a partition of the topic, or in one of the two queues that a node may have for the connection.
 */
final class ClusterQueues {
    /** With 13 bits for the place, a position is still a number that JavaScript can hold. */
    private static final int PLACE_SHIFT = 40;

    private static final int FIRST_NODE_PLACE = 64;

    /** Enough for the excerpt of a listing. */
    private static final int HEAD = 1024;

    private final Question.Line line;
    private final Engine engine;
    private final KafkaQueues inKafka;
    private final Question<Listing, Entry[]> listings;
    private final Question<Part, byte[]> contents;
    private final Question<String, Long> emptyings;

    private record Listing(String id, long from, int limit) {}

    private record Entry(
            long position,
            FlowFile.Lineage lineage,
            Map<String, String> attributes,
            long size,
            byte[] head,
            long queuedAt,
            long availableAt,
            int attempts) {}

    private record Part(String id, long position, long offset, int length) {}

    ClusterQueues(Question.Line line, Engine engine, KafkaQueues inKafka) {
        this.line = line;
        this.engine = engine;
        this.inKafka = inKafka;
        this.listings = new Question<>(line, "list queue", Listing.class, Entry[].class, Question.QUICK, this::listOwn);
        this.contents = new Question<>(line, "queued content", Part.class, byte[].class, Question.QUICK, this::readOwn);
        this.emptyings = new Question<>(
                line,
                "empty queue",
                String.class,
                Long.class,
                Question.SLOW,
                id -> engine.emptyQueue(id) + engine.emptyQueue(BalancedPlan.takenId(id)));
    }

    /** @param node the id of one; null for all, and for what waits in Kafka */
    List<Rested> list(@Nullable String node, String id, long from, int limit) {
        var found = new ArrayList<Rested>();
        if (node == null && placeOf(from) < FIRST_NODE_PLACE && inKafka.isReachable())
            inKafka.of(id)
                    .ifPresent(queue -> unlessAway(() -> queue.list(placeOf(from), within(from), limit))
                            .forEach(waiting -> found.add(rested(waiting))));
        if (found.size() < limit) {
            listings.ask(node, new Listing(id, from, limit - found.size()))
                    .orRefusal()
                    .answers()
                    .forEach((holder, entries) ->
                            Stream.of(entries).forEach(entry -> found.add(rested(holder, id, entry))));
        }
        return found.stream()
                .sorted(Comparator.comparingLong(Rested::position))
                .limit(limit)
                .toList();
    }

    /** The nodes go first, since what they hold is on its way into Kafka. */
    long empty(@Nullable String node, String id) {
        long dropped = emptyings.ask(node, id).fromAllMembers().answers().values().stream()
                .mapToLong(count -> count)
                .sum();
        BalancedQueue queue = node == null ? inKafka.of(id).orElse(null) : null;
        if (queue == null) return dropped;
        return dropped
                + unlessAway(() -> {
                    long count = queue.size().count();
                    queue.empty();
                    return count;
                });
    }

    static Optional<String> holderOf(long position, Roster roster) {
        int number = Math.floorDiv(placeOf(position) - FIRST_NODE_PLACE, 2);
        return roster.all().stream()
                .filter(node -> node.number() == number)
                .map(Roster.Node::id)
                .findAny();
    }

    private Entry[] listOwn(Listing asked) {
        int first = FIRST_NODE_PLACE
                + 2
                        * line.roster()
                                .withId(line.ownId())
                                .map(Roster.Node::number)
                                .orElse(0);
        var entries = new ArrayList<Entry>();
        for (int place = Math.max(first, placeOf(asked.from())); place < first + 2; place++) {
            long from = place == placeOf(asked.from()) ? within(asked.from()) : 0;
            for (Rested each : engine.listQueue(queueAt(asked.id(), place), from, asked.limit() - entries.size())) {
                FlowFile file = each.file();
                entries.add(new Entry(
                        position(place, each.position()),
                        file.lineage(),
                        file.layers().toMap(),
                        each.size(),
                        head(each),
                        each.queuedAt(),
                        each.availableAt(),
                        each.attempts()));
            }
        }
        return entries.toArray(Entry[]::new);
    }

    private byte[] readOwn(Part asked) throws IOException {
        long position = within(asked.position());
        Rested entry = engine.listQueue(queueAt(asked.id(), placeOf(asked.position())), position, 1).stream()
                .filter(each -> each.position() == position)
                .findAny()
                .orElseThrow(
                        () -> Refusal.notFound("That FlowFile has left the queue. Provenance shows where it went."));
        return entry.file()
                .content()
                .slice(asked.offset(), asked.length())
                .bytes()
                .toArray();
    }

    private Rested rested(String holder, String id, Entry entry) {
        FetchedContent.Fetcher fetcher = (offset, length) -> {
            try {
                return Bytes.of(contents.askOne(holder, new Part(id, entry.position(), offset, length)));
            } catch (Refusal e) {
                throw new IOException(e.getMessage(), e);
            }
        };
        FlowFile file = new FlowFile(
                        entry.lineage(),
                        Attributes.NONE,
                        new FetchedContent(fetcher, Bytes.of(entry.head()), 0, entry.size()))
                .with(entry.attributes());
        return new Rested(
                entry.position(), file, entry.size(), entry.queuedAt(), entry.availableAt(), entry.attempts());
    }

    private static Rested rested(BalancedQueue.Waiting waiting) {
        return new Rested(
                position(waiting.partition(), waiting.offset()),
                waiting.file(),
                waiting.file().content().size(),
                waiting.queuedAt().toEpochMilli(),
                0,
                0);
    }

    private static byte[] head(Rested entry) {
        try {
            return entry.file()
                    .content()
                    .slice(0, Math.min(HEAD, entry.size()))
                    .bytes()
                    .toArray();
        } catch (IOException goneWithItsFlowFile) {
            return new byte[0];
        }
    }

    private static <T> T unlessAway(Supplier<T> call) {
        try {
            return call.get();
        } catch (OutageException e) {
            throw new Refusal(503, String.valueOf(e.getMessage()));
        }
    }

    private static String queueAt(String id, int place) {
        return place % 2 == 0 ? id : BalancedPlan.takenId(id);
    }

    private static long position(int place, long within) {
        return ((long) place << PLACE_SHIFT) + within;
    }

    private static int placeOf(long position) {
        return (int) (position >> PLACE_SHIFT);
    }

    private static long within(long position) {
        return position & ((1L << PLACE_SHIFT) - 1);
    }
}
