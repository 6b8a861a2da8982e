package dev.millrace.server.nifi;

import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A revision for each component, where the flow has one for all. It grows when a component is found to have changed,
 * by whichever API, and starts at 0 with the server, as NiFi's does.
 */
final class Revisions {
    /** What a request is based on. */
    record Claim(@Nullable String version, @Nullable String clientId) {
        static Claim in(Sent revision) {
            return new Claim(
                    revision.required().get("version").text(),
                    revision.get("clientId").text());
        }

        static Claim in(Request request) {
            return new Claim(
                    request.query("version").orElse(null),
                    request.query("clientId").orElse(null));
        }
    }

    /** @param clientId of the client that made it, if it came through this API and gave one */
    private record Revision(
            long version, Object essence, @Nullable String clientId) {}

    private final Map<String, Revision> byUuid = new HashMap<>();

    /** @param essence all that the component is, for comparing */
    synchronized Dto of(String uuid, Object essence) {
        Revision revision = current(uuid, essence);
        return Dto.of("version", revision.version()).with("clientId", revision.clientId());
    }

    /** A client may follow up its own change without reading again. */
    synchronized void check(String uuid, Object essence, Claim claim, String name) {
        if (claim.version() == null) throw Refusal.badRequest("Give the version of the revision that you have read.");
        Revision now = current(uuid, essence);
        if (claim.version().equals(Long.toString(now.version()))
                || (now.clientId() != null && now.clientId().equals(claim.clientId()))) return;
        throw Refusal.badRequest("That is not the most up-to-date revision of \"" + name + "\", which is at "
                + now.version() + ". Read it again, and repeat the change.");
    }

    synchronized void advance(String uuid, Object essence, Claim claim) {
        Revision last = byUuid.get(uuid);
        byUuid.put(uuid, new Revision(last == null ? 1 : last.version() + 1, essence, claim.clientId()));
    }

    synchronized void keepOnly(Predicate<String> exists) {
        byUuid.keySet().removeIf(exists.negate());
    }

    private Revision current(String uuid, Object essence) {
        return byUuid.merge(
                uuid,
                new Revision(0, essence, null),
                (last, first) ->
                        last.essence().equals(essence) ? last : new Revision(last.version() + 1, essence, null));
    }
}
