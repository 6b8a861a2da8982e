package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/** For client libraries that look for their own parts through the thread's context class loader. */
public final class ClassLoaders {
    private ClassLoaders() {}

    public interface Action<T extends @Nullable Object, E extends Exception> {
        T run() throws E;
    }

    /** Runs the action with this as the context class loader, which the threads that it starts inherit. */
    public static <T extends @Nullable Object, E extends Exception> T using(ClassLoader loader, Action<T, E> action)
            throws E {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return action.run();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
