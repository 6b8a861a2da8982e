package dev.millrace.cli;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Turns SIGTERM and Ctrl-C into a request to stop, which the command gets the time to honour. */
final class Shutdown {
    private static final CompletableFuture<@Nullable Void> REQUESTED = new CompletableFuture<>();
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();
    private static final Thread HOOK = new Thread(Shutdown::awaitCommand, "millrace-shutdown");
    private static boolean hooked;

    private Shutdown() {}

    /** Completes when a signal arrives. From this call on, the process waits for the command to end. */
    static synchronized CompletableFuture<?> requested() {
        if (!hooked) Runtime.getRuntime().addShutdownHook(HOOK);
        hooked = true;
        return REQUESTED;
    }

    static void exit(int status) {
        STATUS.complete(status);
        System.exit(status);
    }

    private static void awaitCommand() {
        if (STATUS.isDone()) return;
        REQUESTED.complete(null);
        // The JVM would report the signal, although the command has ended as it should.
        Runtime.getRuntime().halt(STATUS.join());
    }
}
