package dev.millrace.server.access;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Slows down the guessing of passwords. After a few wrong ones, each further one doubles the wait before the next try.
 * Names that do not exist are counted like those that do, so the waits give none away.
 */
final class Guesses {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(5);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final Duration MEMORY = Duration.ofHours(24);
    private static final int LIMIT = 100_000;

    /** What is counted together, and how many wrong tries it has for free. An empty part stands for any. */
    private record Suspect(String user, String address, int freeTries) {}

    private record Tally(int failures, Instant last) {}

    private final Clock clock;
    private final SequencedMap<Suspect, Tally> tallies = new LinkedHashMap<>();

    /** Where each user last got in from. Guesses made elsewhere do not lock them out there. */
    private final Map<String, String> homes = new HashMap<>();

    Guesses(Clock clock) {
        this.clock = clock;
    }

    /** How long this caller must wait before trying; zero if not at all. */
    synchronized Duration waitFor(String user, String address) {
        return suspects(user, address).stream()
                .map(this::waitFor)
                .reduce(Duration.ZERO, (a, b) -> a.compareTo(b) > 0 ? a : b);
    }

    synchronized void failed(String user, String address) {
        Instant now = clock.instant();
        for (Suspect suspect : suspects(user, address)) {
            Tally old = tallies.remove(suspect);
            boolean isFresh = old == null || old.last().plus(MEMORY).isBefore(now);
            tallies.put(suspect, new Tally(isFresh ? 1 : requireNonNull(old).failures() + 1, now));
        }
        while (tallies.size() > LIMIT) tallies.pollFirstEntry();
    }

    synchronized void succeeded(String user, String address) {
        homes.put(user, address);
        suspects(user, address).forEach(tallies::remove);
    }

    private Duration waitFor(Suspect suspect) {
        Tally tally = tallies.get(suspect);
        if (tally == null || tally.failures() < suspect.freeTries()) return Duration.ZERO;
        Duration doubled = FIRST_WAIT.multipliedBy(1L << Math.min(tally.failures() - suspect.freeTries(), 20));
        return Duration.between(
                clock.instant(), tally.last().plus(doubled.compareTo(LONGEST_WAIT) < 0 ? doubled : LONGEST_WAIT));
    }

    private List<Suspect> suspects(String user, String address) {
        // Hashed, since a caller chooses how long the name is.
        String name = Credentials.digest(user);
        var here = new Suspect(name, address, 5);
        return address.equals(homes.get(user))
                ? List.of(here)
                : List.of(here, new Suspect(name, "", 20), new Suspect("", address, 50));
    }
}
