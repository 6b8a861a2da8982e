package dev.millrace.server.access;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that someone did, or tried to.
 *
 * @param user Empty if a sign-in named no known user.
 * @param token The name of the API token that was used.
 * @param address The network address that it came from.
 * @param action The request's method and path, or "sign in".
 * @param status The HTTP status of the answer. From 400 up, it was refused or failed.
 * @param detail What was changed or read.
 */
public record AuditEntry(
        Instant time,
        String user,
        @Nullable String token,
        String address,
        String action,
        int status,
        @Nullable String detail) {}
