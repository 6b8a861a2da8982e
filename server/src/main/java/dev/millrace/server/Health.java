package dev.millrace.server;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Routes;
import java.util.function.BooleanSupplier;

/** The checks that a load balancer or an orchestrator makes. They need no sign-in, and so say nothing of the flow. */
final class Health implements Endpoints {
    /** The answer to a check that passed. */
    record Healthy(boolean ok) {}

    private final BooleanSupplier hasFailed;
    private volatile boolean isStopping;

    Health(BooleanSupplier hasFailed) {
        this.hasFailed = hasFailed;
    }

    @Override
    public void declare(Routes routes) {
        routes.open("GET", "/api/health/live", "Fails if only a restart can help", Healthy.class, request -> live());
        routes.open(
                "GET",
                "/api/health/ready",
                "Fails unless the flow is open and the server is not stopping",
                Healthy.class,
                request -> ready());
    }

    void stopping() {
        isStopping = true;
    }

    private Healthy live() {
        if (hasFailed.getAsBoolean()) throw new Refusal(503, "The engine cannot go on. The log says why.");
        return new Healthy(true);
    }

    private Healthy ready() {
        if (isStopping) throw new Refusal(503, "The server is stopping.");
        return live();
    }
}
