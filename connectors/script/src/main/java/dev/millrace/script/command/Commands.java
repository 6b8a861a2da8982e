package dev.millrace.script.command;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** What the two steps that run commands share. */
final class Commands {
    static final String TIMEOUT = "Command Timeout";
    private static final Duration FOR_EVER = Duration.ofDays(100 * 365);

    private Commands() {}

    static ExecutorService threads() {
        return Executors.newCachedThreadPool(
                Thread.ofPlatform().daemon().name("millrace-command-", 1).factory());
    }

    /** As {@link System#nanoTime}. A limit of zero is none. */
    static long deadline(Duration limit) {
        return System.nanoTime() + (limit.isZero() || limit.compareTo(FOR_EVER) > 0 ? FOR_EVER : limit).toNanos();
    }

    static String timedOut(Duration limit) {
        return "The command had not ended after " + limit.toMillis()
                + " ms, and was killed. If it needs longer, raise \"" + TIMEOUT + "\".";
    }
}
