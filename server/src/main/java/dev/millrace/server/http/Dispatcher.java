package dev.millrace.server.http;

import dev.millrace.engine.run.Causes;
import dev.millrace.flow.check.InvalidFlowException;
import dev.millrace.flow.read.UnreadableFlowException;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes every call of a route through the same checks, and audits it. */
final class Dispatcher {
    static final String FAILED = "The server failed to do this. Its log says why.";

    private static final int TRACE_LINES = 8;

    private final Site site;
    private final Guard guard;
    private final Consumer<String> errors;
    private final Answers answers;
    private volatile boolean isDraining;

    Dispatcher(Site site, Guard guard, Answers answers, Consumer<String> errors) {
        this.site = site;
        this.guard = guard;
        this.answers = answers;
        this.errors = errors;
    }

    void dispatch(Operation operation, Context http) throws IOException {
        var request = new Exchange(http, site, guard, operation.bodyLimit());
        int status = operation.status();
        Object answer;
        try {
            admit(operation, request);
            answer = operation.handler().handle(request, request.body(operation.body()));
        } catch (Exception e) {
            Refusal refusal = refusal(operation, e);
            status = refusal.status();
            answer = new Failure(String.valueOf(refusal.getMessage()));
        }
        if (request.isSignedIn() && (operation.isChange() || request.detail().isPresent())) {
            audit(request, operation.method() + " " + http.path(), status);
        }
        http.status(status);
        answers.send(
                http,
                answer,
                () -> guard.identify(request.caller().credential()).equals(Optional.of(request.caller())));
    }

    void drain() {
        isDraining = true;
    }

    private void admit(Operation operation, Exchange request) {
        Role needed = operation.role();
        boolean isHarmless = needed == null && operation.method().equals("GET");
        if (isHarmless) return;
        if (isDraining) throw new Refusal(503, "The server is stopping.");
        refuseOtherSites(request);
        if (needed != null && !request.role().includes(needed)) {
            throw Refusal.forbidden(
                    "This needs the role " + needed + ", and you have the role " + request.role() + ".");
        }
    }

    private void refuseOtherSites(Exchange request) {
        // A page that has rebound its name to this machine has no credentials: cookies stay with the true name.
        if (!request.isSignedIn() && !site.isKnownAs(request.host())) {
            throw new Refusal(
                    421,
                    "This server does not go by that host name. Use " + site.url()
                            + ", or start it with --behind-proxy and the address that you use.");
        }
        // Browsers set these headers, and no page can. A request with neither comes from a program.
        boolean isOwn = request.header("Sec-Fetch-Site")
                .map(relation -> relation.equals("same-origin") || relation.equals("none"))
                .or(() -> request.header("Origin").map(origin -> site.isOrigin(origin, request.host())))
                .orElse(true);
        if (!isOwn) throw Refusal.forbidden("Pages of other sites may not call this server.");
    }

    private Refusal refusal(Operation operation, Exception failure) {
        return switch (failure) {
            case Refusal refusal -> refusal;
            case UnreadableFlowException unreadable -> Refusal.badRequest(Causes.describe(unreadable));
            case InvalidFlowException invalid -> Refusal.badRequest(Causes.describe(invalid));
            default -> {
                String trace = Stream.of(failure.getStackTrace())
                        .limit(TRACE_LINES)
                        .map(line -> "\n\tat " + line)
                        .collect(Collectors.joining());
                errors.accept(operation + " failed: " + Causes.describe(failure) + trace);
                yield new Refusal(500, FAILED);
            }
        };
    }

    /** The change has been made by now, so the caller must hear of it even if the log cannot be written. */
    private void audit(Exchange request, String action, int status) {
        try {
            guard.audit(
                    request.caller(),
                    request.address(),
                    action,
                    status,
                    request.detail().orElse(null));
        } catch (IOException e) {
            errors.accept("The audit log lacks " + action + " by " + request.user() + ": " + Causes.describe(e));
        }
    }
}
