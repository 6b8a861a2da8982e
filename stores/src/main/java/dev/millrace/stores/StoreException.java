package dev.millrace.stores;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A store has refused what one FlowFile asked for. The message says where, what and what to do. A store that is away or
 * busy is an {@link OutageException} instead.
 */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;

    public enum Kind {
        NOT_FOUND,
        DENIED,
        OTHER
    }

    private final Kind kind;

    public StoreException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
