package dev.millrace.gcs.standin;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/** An error answer of the JSON API. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;
    private final String reason;

    public Refusal(int status, String reason, String message) {
        super(message);
        this.status = status;
        this.reason = reason;
    }

    Map<String, Object> body() {
        String message = requireNonNull(getMessage());
        var detail = Map.of("domain", "global", "reason", reason, "message", message);
        return Map.of("error", Map.of("code", status, "message", message, "errors", List.of(detail)));
    }
}
