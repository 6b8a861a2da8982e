package dev.millrace.gcs;

import com.google.api.client.googleapis.json.GoogleJsonErrorContainer;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.json.gson.GsonFactory;
import com.google.cloud.storage.StorageException;
import com.google.common.base.Throwables;
import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts what the client throws into refusals and outages. Its exceptions are not passed on as causes, since those of an
 * upload quote the session's address.
 */
final class Faults {
    /** No answer; a token that is no good; the proxy's refusal; a time-out; too many requests. */
    private static final Set<Integer> NOT_THE_DATAS_FAULT = Set.of(0, 401, 407, 408, 429);

    /** Reasons that Cloud Storage gives with 403 for a limit, as opposed to a lack of permission. */
    private static final Set<String> LIMITS = Set.of("rateLimitExceeded", "userRateLimitExceeded", "quotaExceeded");

    private Faults() {}

    /**
     * @param attempt such as {@code read gs://logs/a}
     * @throws OutageException if the same request may work later
     */
    static StoreException refusal(String attempt, StorageException fault) {
        int code = fault.getCode();
        String reason = Objects.requireNonNullElse(fault.getReason(), "");
        if (code >= 500 || NOT_THE_DATAS_FAULT.contains(code) || LIMITS.contains(reason)) throw outage(attempt, fault);
        String message = message(attempt, fault);
        return switch (code) {
            case 403 ->
                new StoreException(
                        StoreException.Kind.DENIED, message + " Check the account's roles on the bucket.", null);
            case 404 -> new StoreException(StoreException.Kind.NOT_FOUND, message + " Check the bucket's name.", null);
            default -> new StoreException(StoreException.Kind.OTHER, message, null);
        };
    }

    static OutageException outage(String attempt, StorageException fault) {
        return new OutageException(message(attempt, fault));
    }

    static String sentence(@Nullable String text) {
        String line = String.valueOf(text).lines().findFirst().orElse("").strip();
        return line.endsWith(".") ? line : line + ".";
    }

    private static String message(String attempt, StorageException fault) {
        String words = fault.getCode() == 0
                ? unanswered(fault)
                : "Cloud Storage answered " + fault.getCode() + ", " + explanation(fault);
        return "Cannot " + attempt + ": " + sentence(words);
    }

    private static String unanswered(StorageException fault) {
        Throwable root = Throwables.getRootCause(fault);
        if (root instanceof HttpResponseException refusal)
            return "no access token was given (%d %s). Check the credentials"
                    .formatted(refusal.getStatusCode(), oneLine(refusal.getContent()));
        return root.getClass().getSimpleName() + ", " + root.getMessage();
    }

    private static String oneLine(@Nullable String text) {
        return Objects.requireNonNullElse(text, "").strip().replaceAll("\\s+", " ");
    }

    /** The client does not read the error that a chunk of an upload is answered with. */
    private static String explanation(StorageException fault) {
        if (fault.getCause() instanceof HttpResponseException answer && answer.getContent() != null) {
            try {
                var body = GsonFactory.getDefaultInstance()
                        .fromString(answer.getContent(), GoogleJsonErrorContainer.class);
                if (body.getError() != null) return body.getError().getMessage();
            } catch (IOException | IllegalArgumentException notJson) {
                return oneLine(answer.getStatusMessage());
            }
        }
        return String.valueOf(fault.getMessage()).replaceFirst("^\\d{3} ", "");
    }
}
