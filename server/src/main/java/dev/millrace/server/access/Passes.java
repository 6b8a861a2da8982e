package dev.millrace.server.access;

import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Secrets that stand for a user for a while: sessions, or sign-in links. Only their hashes are kept: in memory, or by the
 * cluster. One that is issued while the cluster is out of reach holds on this node alone.
 */
final class Passes {
    /** For each user, so that one who signs in all day long pushes nobody else out. */
    private static final int LIMIT = 1_000;

    private record Pass(String user, Instant expires) {}

    /** @param passes by their hashes, oldest first */
    private record Issued(Map<String, Pass> passes) {
        Issued changed(Consumer<Map<String, Pass>> change) {
            var next = new LinkedHashMap<>(passes);
            change.accept(next);
            return new Issued(next);
        }
    }

    private final Clock clock;
    private final Duration life;
    private final @Nullable Shared<Issued> shared;
    private final Map<String, Pass> own = Collections.synchronizedMap(new LinkedHashMap<>());

    Passes(Clock clock, Duration life, Shared.@Nullable Maker cluster, Shared.Subject subject) throws IOException {
        this.clock = clock;
        this.life = life;
        this.shared = cluster == null ? null : cluster.share(subject, Issued.class, new Issued(Map.of()));
    }

    String issue(String user) {
        String secret = Credentials.random();
        Consumer<Map<String, Pass>> adding = passes -> {
            passes.values().removeIf(this::isExpired);
            List<String> held = passes.entrySet().stream()
                    .filter(entry -> entry.getValue().user().equals(user))
                    .map(Map.Entry::getKey)
                    .toList();
            if (held.size() >= LIMIT) passes.remove(held.getFirst());
            passes.put(
                    Credentials.digest(secret), new Pass(user, clock.instant().plus(life)));
        };
        if (!tryToShare(adding)) changeOwn(adding);
        return secret;
    }

    Optional<String> holder(String secret) {
        String digest = Credentials.digest(secret);
        return holder(
                shared == null || own.containsKey(digest)
                        ? own.get(digest)
                        : shared.get().passes().get(digest));
    }

    /** Ends a pass, and says whose it was. */
    Optional<String> take(String secret) {
        String digest = Credentials.digest(secret);
        var taken = new AtomicReference<@Nullable Pass>(own.remove(digest));
        if (shared != null && shared.get().passes().containsKey(digest))
            shared.update(latest -> latest.changed(passes -> taken.set(passes.remove(digest))));
        return holder(taken.get());
    }

    /** Ends all of a user's passes, but for the one with this secret. */
    void endOthers(String user, String spared) {
        String kept = Credentials.digest(spared);
        Consumer<Map<String, Pass>> ending = passes -> passes.entrySet()
                .removeIf(entry ->
                        entry.getValue().user().equals(user) && !entry.getKey().equals(kept));
        changeOwn(ending);
        if (shared != null) shared.update(latest -> latest.changed(ending));
    }

    private boolean tryToShare(Consumer<Map<String, Pass>> change) {
        if (shared == null) return false;
        try {
            shared.update(latest -> latest.changed(change));
            return true;
        } catch (Refusal outOfReach) {
            return false;
        }
    }

    private void changeOwn(Consumer<Map<String, Pass>> change) {
        synchronized (own) {
            change.accept(own);
        }
    }

    private Optional<String> holder(@Nullable Pass pass) {
        return pass == null || isExpired(pass) ? Optional.empty() : Optional.of(pass.user());
    }

    private boolean isExpired(Pass pass) {
        return !clock.instant().isBefore(pass.expires());
    }
}
