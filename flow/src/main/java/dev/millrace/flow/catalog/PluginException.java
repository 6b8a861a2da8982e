package dev.millrace.flow.catalog;

import java.nio.file.Path;

/** A plugin that cannot be used. The message names the jar, and says what to do. */
public final class PluginException extends RuntimeException {
    private static final long serialVersionUID = 1;

    PluginException(Path place, String reason) {
        super(place + ": " + reason);
    }
}
