package dev.millrace.server.access;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Secrets that stand for a user for a while: sessions, or sign-in links. Only their hashes are kept, in memory. */
final class Passes {
    /** For each user, so that one who signs in all day long pushes nobody else out. */
    private static final int LIMIT = 1_000;

    private record Pass(String user, Instant expires) {}

    private final Clock clock;
    private final Duration life;
    private final SequencedMap<String, Pass> passes = new LinkedHashMap<>();

    Passes(Clock clock, Duration life) {
        this.clock = clock;
        this.life = life;
    }

    synchronized String issue(String user) {
        passes.values().removeIf(this::isExpired);
        List<String> held = passes.entrySet().stream()
                .filter(entry -> entry.getValue().user().equals(user))
                .map(Map.Entry::getKey)
                .toList();
        if (held.size() >= LIMIT) passes.remove(held.getFirst());
        String secret = Credentials.random();
        passes.put(Credentials.digest(secret), new Pass(user, clock.instant().plus(life)));
        return secret;
    }

    synchronized Optional<String> holder(String secret) {
        return holder(passes.get(Credentials.digest(secret)));
    }

    /** Ends a pass, and says whose it was. */
    synchronized Optional<String> take(String secret) {
        return holder(passes.remove(Credentials.digest(secret)));
    }

    /** Ends all of a user's passes, but for the one with this secret. */
    synchronized void endOthers(String user, String spared) {
        String kept = Credentials.digest(spared);
        passes.entrySet()
                .removeIf(entry ->
                        entry.getValue().user().equals(user) && !entry.getKey().equals(kept));
    }

    private Optional<String> holder(@Nullable Pass pass) {
        return pass == null || isExpired(pass) ? Optional.empty() : Optional.of(pass.user());
    }

    private boolean isExpired(Pass pass) {
        return !clock.instant().isBefore(pass.expires());
    }
}
