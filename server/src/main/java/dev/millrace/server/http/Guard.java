package dev.millrace.server.http;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Knows who is calling, and keeps the record of what they do. */
public interface Guard {
    /** Whom a session or an API token stands for now. */
    Optional<Caller> identify(String credential);

    void audit(Caller caller, String address, String action, int status, @Nullable String detail) throws IOException;
}
