package dev.millrace.engine.run;

import dev.millrace.api.OutageException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The threads that are inside a step right now, so that they can be counted and terminated. */
final class Callers {
    private final Map<Thread, Boolean> terminated = new HashMap<>();

    interface Work<T> {
        @Nullable
        T call() throws IOException;
    }

    /** @throws OutageException if it was terminated, whatever the step made of the interrupt: its data is not at fault */
    <T> @Nullable T run(Work<T> work) throws IOException {
        enter();
        try {
            T result = work.call();
            if (!isTerminated()) return result;
        } catch (IOException | RuntimeException e) {
            if (!isTerminated()) throw e;
        } finally {
            leave();
        }
        throw new OutageException("The step was terminated in the middle of its work");
    }

    synchronized int count() {
        return terminated.size();
    }

    synchronized void terminate() {
        terminated.replaceAll((thread, before) -> true);
        terminated.keySet().forEach(Thread::interrupt);
    }

    /** Whether a terminated call has yet to return. */
    synchronized boolean anyLingers() {
        return terminated.containsValue(true);
    }

    private synchronized void enter() {
        terminated.put(Thread.currentThread(), false);
    }

    private synchronized boolean isTerminated() {
        return terminated.getOrDefault(Thread.currentThread(), false);
    }

    private synchronized void leave() {
        // The interrupt must not reach a commit, where it would close the journal.
        if (Boolean.TRUE.equals(terminated.remove(Thread.currentThread()))) Thread.interrupted();
    }
}
