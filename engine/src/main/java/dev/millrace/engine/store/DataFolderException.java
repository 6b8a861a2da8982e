package dev.millrace.engine.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The data folder is in use, damaged or of a newer format. Waiting will not mend it. */
public final class DataFolderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DataFolderException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static DataFolderException damaged(Path file, String what) {
        return new DataFolderException(
                file + " is damaged: " + what + ". Nothing was skipped or deleted. Restore the data folder from a"
                        + " backup, or move it aside to start with empty queues.",
                null);
    }
}
