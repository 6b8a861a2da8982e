package dev.millrace.api;

import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A service that gets OAuth 2 access tokens. Any thread may use it. */
public interface AccessTokenProvider extends Service {
    /**
     * A bearer token, which prints without its value.
     *
     * @param expiry null if the server did not say
     */
    record Token(String value, @Nullable Instant expiry) {
        @Override
        public String toString() {
            return "a token that expires at " + expiry;
        }
    }

    /** A token that is valid now. The service keeps it until it nearly expires, so ask for each use. */
    Token token() throws IOException;

    /** Says that a server has refused this token, so that {@link #token} gets a new one. */
    default void discard(Token refused) {}
}
