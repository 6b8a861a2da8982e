package dev.millrace.server.http;

import org.jspecify.annotations.Nullable;

/**
 * Someone who has signed in.
 *
 * @param token the name of the user's API token, if the call was made with one
 * @param credential the secret that proved it
 */
public record Caller(String user, Role role, @Nullable String token, String credential) {
    @Override
    public String toString() {
        return user;
    }
}
