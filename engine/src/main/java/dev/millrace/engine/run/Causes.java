package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Puts exceptions into words for people. */
public final class Causes {
    private Causes() {}

    public static String describe(Throwable cause) {
        if (cause instanceof UncheckedIOException wrapper) return describe(requireNonNull(wrapper.getCause()));
        if (cause instanceof NoSuchFileException missing && missing.getReason() == null) {
            return missing.getFile() + " does not exist.";
        }
        if (cause instanceof AccessDeniedException denied) return "Access to " + denied.getFile() + " is denied.";
        if (cause instanceof OutOfMemoryError) return "The heap is too small for this. Raise -Xmx in JAVA_OPTS.";
        String message = cause.getMessage();
        boolean written = cause.getClass() == IOException.class
                || cause.getClass().getName().startsWith("dev.millrace.");
        String text = written && message != null ? message : cause.toString();
        return text.endsWith(".") ? text : text + ".";
    }

    /** Whether something outside is at fault, and not the data. */
    static boolean isOutage(Throwable cause) {
        for (Throwable link = cause; link != null; link = link.getCause()) {
            if (link instanceof OutageException) return true;
        }
        return false;
    }
}
