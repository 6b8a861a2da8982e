package dev.millrace.records.registry;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a registry has said lately, refusals included. Any thread may use it. */
final class Answers<Q, A> {
    /** Long enough that a topic full of one unknown id does not flood the registry. */
    private static final Duration REFUSAL_LIFE = Duration.ofSeconds(1);

    private record Entry<A>(@Nullable A answer, @Nullable String refusal, long expires) {}

    private final Map<Q, Entry<A>> entries = new ConcurrentHashMap<>();
    private final Function<Q, A> ask;
    private final Predicate<Q> isSettled;
    private final int capacity;
    private final Duration life;

    /** @param isSettled whether the answer to a question does not change, so that an old one will do during an outage */
    Answers(Function<Q, A> ask, Predicate<Q> isSettled, int capacity, Duration life) {
        this.ask = ask;
        this.isSettled = isSettled;
        this.capacity = capacity;
        this.life = life;
    }

    A get(Q question, Clock clock) {
        Entry<A> entry = entries.get(question);
        if (entry == null || entry.expires() <= clock.millis()) {
            entry = renew(question, entry, clock);
            if (entries.size() >= capacity && !entries.containsKey(question)) makeRoom();
            if (capacity > 0) entries.put(question, entry);
        }
        if (entry.answer() == null) throw new BadDataException(requireNonNull(entry.refusal()));
        return entry.answer();
    }

    private Entry<A> renew(Q question, @Nullable Entry<A> old, Clock clock) {
        try {
            return new Entry<>(ask.apply(question), null, clock.millis() + life.toMillis());
        } catch (BadDataException e) {
            return new Entry<>(
                    null, e.getMessage(), clock.millis() + Math.min(life.toMillis(), REFUSAL_LIFE.toMillis()));
        } catch (OutageException e) {
            if (old == null || old.answer() == null || !isSettled.test(question)) throw e;
            return new Entry<>(old.answer(), null, clock.millis() + life.toMillis());
        }
    }

    /** Drops what expires first, so that refusals do not push answers out. */
    private void makeRoom() {
        entries.entrySet().stream()
                .min(Comparator.comparingLong(entry -> entry.getValue().expires()))
                .ifPresent(first -> entries.remove(first.getKey()));
    }
}
