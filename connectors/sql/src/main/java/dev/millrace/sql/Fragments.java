package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the FlowFiles of fragmented transactions, which may come in different batches. They wait in their queue, and
 * this remembers their statements; after a restart it learns them again as they are offered.
 */
final class Fragments {
    static final String IDENTIFIER = "fragment.identifier";
    static final String INDEX = "fragment.index";
    static final String COUNT = "fragment.count";
    private static final int MOST = 100_000;
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(20);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    /** A set none of whose members has been offered for so long has left the queue. */
    private static final Duration FORGOTTEN = Duration.ofMinutes(10);

    private final Map<String, Group> open = new HashMap<>();
    private final @Nullable Duration timeout;

    /** The fragments of one transaction, as far as they have come. */
    static final class Group {
        private final Map<FlowFileId, FlowFile> members = new LinkedHashMap<>();
        private final Map<Integer, FlowFile> byIndex = new TreeMap<>();
        private int count;
        private @Nullable String fault;
        private Instant grewAt = Instant.MIN;
        private Instant seenAt = Instant.MIN;

        /** In the order of their indexes, if those are sound. */
        List<FlowFile> members() {
            return List.copyOf(fault == null ? byIndex.values() : members.values());
        }

        /** Why the transaction cannot be run, if it cannot. */
        @Nullable
        String fault() {
            return fault;
        }

        private void add(FlowFile file, Instant now) {
            seenAt = now;
            if (members.put(file.id(), file) != null) return;
            grewAt = now;
            int index = number(file, INDEX, 0);
            int stated = number(file, COUNT, 1);
            if (fault != null) return;
            if (byIndex.put(index, file) != null) fault = "Two fragments have the " + INDEX + " " + index + ".";
            if (count != 0 && count != stated) fault = "The fragments disagree on " + COUNT + ".";
            if (stated > MOST) fault = "A transaction takes up to 100,000 fragments, and this has " + stated + ".";
            count = stated;
        }

        private int number(FlowFile file, String attribute, int least) {
            String text = file.attribute(attribute);
            if (text != null && text.matches("\\d{1,9}") && Integer.parseInt(text) >= least)
                return Integer.parseInt(text);
            fault = text == null
                    ? "A fragment has no " + attribute + "."
                    : "A fragment has the %s \"%s\", which is not a whole number from %d."
                            .formatted(attribute, text, least);
            return -1;
        }
    }

    Fragments(@Nullable Duration timeout) {
        this.timeout = timeout;
    }

    /** Without a count, nothing says that there are others to wait for. */
    static boolean isFragment(FlowFile file) {
        String count = file.attribute(COUNT);
        return count != null && !count.equals("1") && file.attribute(IDENTIFIER) != null;
    }

    /** Notes a fragment, whose content must stay readable, and gives its group if that is now whole. */
    synchronized @Nullable Group offer(FlowFile fragment, Instant now) {
        Group group = open.computeIfAbsent(identifier(fragment), id -> new Group());
        group.add(fragment, now);
        return group.fault == null && group.members.size() == group.count ? open.remove(identifier(fragment)) : null;
    }

    /** Gives the fragment's group if that will never be whole. */
    synchronized @Nullable Group giveUp(FlowFile fragment, Instant now) {
        Group group = open.get(identifier(fragment));
        if (group == null) return null;
        if (group.fault == null && timeout != null && now.isAfter(group.grewAt.plus(timeout))) {
            group.fault = "Only %d of %d fragments came within the \"Transaction Timeout\"."
                    .formatted(group.members.size(), group.count);
        }
        return group.fault == null ? null : open.remove(identifier(fragment));
    }

    /** How long a fragment should wait before it is offered again: the longer, the longer nothing has come. */
    synchronized Duration pause(FlowFile fragment, Instant now) {
        Group group = open.get(identifier(fragment));
        long idle = group == null ? 0 : Duration.between(group.grewAt, now).toMillis();
        return Duration.ofMillis(Math.clamp(idle, SHORTEST_WAIT.toMillis(), LONGEST_WAIT.toMillis()));
    }

    synchronized void forgetStale(Instant now) {
        open.values().removeIf(group -> group.seenAt.isBefore(now.minus(FORGOTTEN)));
    }

    private static String identifier(FlowFile fragment) {
        return requireNonNull(fragment.attribute(IDENTIFIER));
    }
}
