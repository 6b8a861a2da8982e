package dev.millrace.server.access;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** API tokens. Each belongs to the user who made it, and can do no more than they can. */
public final class TokenEndpoints implements Endpoints {
    /** Lets scanners for leaked secrets know one. */
    private static final String PREFIX = "millrace_";

    /** An API token, without its secret. */
    public record Token(
            String id,
            String name,
            String user,
            Role role,
            Instant created,
            @Nullable Instant expires) {}

    /** @param expires Without it, the token works until it is revoked. */
    public record NewToken(String name, Role role, @Nullable Instant expires) {}

    /** @param secret To be sent as {@code Authorization: Bearer SECRET}. It is shown only this once. */
    public record IssuedToken(Token token, String secret) {}

    private final Accounts accounts;
    private final Clock clock;

    TokenEndpoints(Accounts accounts, Clock clock) {
        this.accounts = accounts;
        this.clock = clock;
    }

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/tokens",
                Role.VIEWER,
                "Lists the caller's API tokens; for an editor, everyone's",
                Token[].class,
                request -> visible(request).map(TokenEndpoints::view).toArray(Token[]::new));
        routes.post("/api/tokens", Role.VIEWER, "Makes an API token", NewToken.class, IssuedToken.class, this::issue)
                .status(201);
        routes.delete("/api/tokens/{id}", Role.VIEWER, "Revokes an API token", this::revoke);
    }

    private IssuedToken issue(Request request, NewToken wanted) throws IOException {
        refuseLesserTokens(request);
        if (!request.role().includes(wanted.role())) {
            throw Refusal.forbidden("You have the role " + request.role() + ", so your token cannot have the role "
                    + wanted.role() + ".");
        }
        if (wanted.expires() != null && !wanted.expires().isAfter(clock.instant())) {
            throw Refusal.badRequest("The token would have expired already. Give a time to come, or none.");
        }
        String secret = PREFIX + Credentials.random();
        var token = new Accounts.Token(
                UUID.randomUUID().toString(),
                wanted.name(),
                request.user(),
                wanted.role(),
                clock.instant(),
                wanted.expires(),
                Credentials.digest(secret));
        accounts.add(token);
        request.audit("made the " + token.role() + " token " + token.name());
        return new IssuedToken(view(token), secret);
    }

    private void revoke(Request request) throws IOException {
        refuseLesserTokens(request);
        Accounts.Token token = visible(request)
                .filter(candidate -> candidate.id().equals(request.path("id")))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("You have no token with the id \"" + request.path("id") + "\"."));
        accounts.revoke(token);
        request.audit("revoked the token " + token.name() + " of " + token.user());
    }

    /** Or a leaked token could outlive its revocation, and end its owner's stronger ones. */
    private static void refuseLesserTokens(Request request) {
        if (request.caller().token() != null && request.role() != Role.EDITOR) {
            throw Refusal.forbidden("Only an editor's token can make or revoke tokens. Sign in to do this.");
        }
    }

    private Stream<Accounts.Token> visible(Request request) {
        return accounts.tokens().stream()
                .filter(token -> request.role() == Role.EDITOR || token.user().equals(request.user()));
    }

    private static Token view(Accounts.Token token) {
        return new Token(token.id(), token.name(), token.user(), token.role(), token.created(), token.expires());
    }
}
