package dev.millrace.server.access;

import dev.millrace.engine.run.Causes;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Checks passwords one at a time, so that a flood of guesses can neither outrun their count nor starve the flow. */
final class Passwords {
    private static final int MIN_LENGTH = 12;
    private static final Duration QUEUE_LIMIT = Duration.ofSeconds(30);

    private final Accounts accounts;
    private final Guesses guesses;
    private final int rounds;
    private final Semaphore turn = new Semaphore(1, true);

    Passwords(Accounts accounts, Clock clock, int rounds) {
        this.accounts = accounts;
        this.guesses = new Guesses(clock);
        this.rounds = rounds;
    }

    /** The hash for a new password. */
    String hash(String password) {
        if (password.codePointCount(0, password.length()) < MIN_LENGTH) {
            throw Refusal.badRequest("A password needs at least " + MIN_LENGTH + " characters.");
        }
        return Credentials.hashPassword(password, rounds);
    }

    /** Hashing is slow by design, so the server starts meanwhile; checks wait their turn. */
    void setAdminPassword(String password, Consumer<String> errors) {
        turn.acquireUninterruptibly();
        Thread.ofPlatform().name("millrace-admin-password").start(() -> {
            try {
                accounts.change(Accounts.ADMIN, null, Credentials.hashPassword(password, rounds));
            } catch (IOException | Refusal e) {
                errors.accept("The password of " + Accounts.ADMIN + " was not set: " + Causes.describe(e));
            } finally {
                turn.release();
            }
        });
    }

    /** Returns once no password is being worked on. */
    void awaitQuiet() {
        turn.acquireUninterruptibly();
        turn.release();
    }

    /** @throws Refusal if there have been too many wrong ones */
    boolean isRight(Request request, String user, String password) throws InterruptedException {
        refuseGuessing(request, user);
        if (!turn.tryAcquire(QUEUE_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            throw new Refusal(503, "Too many are signing in at once. Try again.");
        }
        try {
            refuseGuessing(request, user);
            boolean isRight = matches(user, password);
            if (isRight) guesses.succeeded(user, request.address());
            else guesses.failed(user, request.address());
            return isRight;
        } finally {
            turn.release();
        }
    }

    private boolean matches(String user, String password) {
        Optional<String> hash = accounts.user(user).map(Accounts.User::passwordHash);
        // An unknown name takes as long as a known one.
        if (hash.isEmpty()) Credentials.hashPassword(password, rounds);
        return hash.isPresent() && Credentials.isPassword(password, hash.get());
    }

    private void refuseGuessing(Request request, String user) {
        long seconds = Math.ceilDiv(guesses.waitFor(user, request.address()).toMillis(), 1000);
        if (seconds == 0) return;
        request.answerHeader("Retry-After", Long.toString(seconds));
        throw new Refusal(429, "There have been too many wrong passwords. Try again in " + seconds + " s.");
    }
}
