package dev.millrace.http.server;

import dev.millrace.api.Service;
import org.jspecify.annotations.Nullable;

/** Keeps requests between HandleHttpRequest and HandleHttpResponse. Any thread may use it. */
public interface HttpContextMap extends Service {
    /** False if it can keep no more. */
    boolean put(String id, Exchange exchange);

    /** The request, which the caller must now answer; null if it has been answered or has expired. */
    @Nullable
    Exchange take(String id);
}
