package dev.millrace.cli;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Turns SIGTERM and Ctrl-C into a request to stop, which the command gets the time to honour. */
final class Shutdown {
    private static final CompletableFuture<@Nullable Void> REQUESTED = new CompletableFuture<>();
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();
    private static volatile boolean awaited;

    private Shutdown() {}

    /** Completes when a signal arrives. From this call on, the process waits for the command to end. */
    static CompletableFuture<?> requested() {
        awaited = true;
        return REQUESTED;
    }

    /** Runs the command, and ends the process with its status. */
    static void exitAfter(IntSupplier command) {
        Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::awaitCommand, "millrace-shutdown"));
        try {
            STATUS.complete(command.getAsInt());
        } finally {
            STATUS.complete(1);
        }
        System.exit(STATUS.join());
    }

    private static void awaitCommand() {
        if (!awaited || STATUS.isDone()) return;
        REQUESTED.complete(null);
        // The JVM would report the signal, although the command has ended as it should.
        Runtime.getRuntime().halt(STATUS.join());
    }
}
