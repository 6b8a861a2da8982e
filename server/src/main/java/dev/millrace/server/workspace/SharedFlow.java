package dev.millrace.server.workspace;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all nodes of a cluster agree on.
 *
 * @param cause of this revision
 * @param text YAML that includes no other file
 */
public record SharedFlow(
        long revision,
        Cause cause,
        String text,
        List<SecretBox.Entry> secrets,
        Set<String> disabledServices,
        Set<String> running) {
    /** @param direction null unless it is an undo or a redo */
    public record Cause(String user, String description, History.@Nullable Direction direction) {}

    SharedFlow withRunning(Set<String> ids) {
        return new SharedFlow(revision, cause, text, secrets, disabledServices, ids);
    }

    /** Without the secrets. */
    @Override
    public String toString() {
        return "revision " + revision;
    }
}
