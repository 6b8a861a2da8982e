package dev.millrace.http.server;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Keeps the requests that HandleHttpRequest has received, in memory, until HandleHttpResponse answers them. */
@Component(nifi = "org.apache.nifi.http.StandardHttpContextMap", bundle = "nifi-http-context-map-nar")
public final class StandardHttpContextMap implements HttpContextMap {

    /**
     * @param limit How many requests may wait. Further ones get 503.
     * @param lifetime How long a request may wait before it gets 503.
     */
    public record Settings(
            @Property(value = "Maximum Outstanding Requests", min = 1) @Default("5000")
            int limit,

            @Property("Request Expiration") @Default("1 min")
            Duration lifetime) {}

    private final Settings settings;
    private @Nullable Expiring<Exchange> waiting;

    public StandardHttpContextMap(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void start(Context context) {
        waiting = new Expiring<>(settings.limit(), settings.lifetime(), exchange -> {
            context.report(
                    Severity.WARN,
                    "A request got no answer within \"Request Expiration\", and was answered with 503."
                            + " Check that every route leads to a HandleHttpResponse.");
            exchange.refuse(Refusal.expired());
        });
    }

    @Override
    public boolean put(String id, Exchange exchange) {
        return requireNonNull(waiting).put(id, exchange);
    }

    @Override
    public @Nullable Exchange take(String id) {
        return requireNonNull(waiting).take(id);
    }

    @Override
    public void close() {
        if (waiting != null) waiting.drain().forEach(exchange -> exchange.refuse(Refusal.expired()));
    }
}
