package dev.millrace.server.flow;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change to the flow. Wherever it takes an id, it also takes the {@code ref} of an earlier edit of its batch. */
public sealed interface Edit {
    /**
     * Adds an element. A processor starts stopped.
     *
     * @param ref a word of your own for it, which the answer maps to its id
     * @param groupId the root, if left out. A connection is put where its ends are, with ports if it needs them
     * @param set a processor or a service needs {@code component}, and a connection {@code from} and {@code to}
     */
    record Add(
            ElementKind kind,
            @Nullable String ref,
            @Nullable String groupId,
            @Nullable ElementChanges set) implements Edit {}

    /** Changes an element. A running step is restarted if it has to be. */
    record Update(String id, ElementChanges set) implements Edit {}

    /** Removes elements, with their connections and all that they hold. Refused while one of these queues has data. */
    record Remove(List<String> ids) implements Edit {}

    /** Moves elements into another group. Ports are made and removed so that data takes the same ways. */
    record Move(List<String> ids, String groupId) implements Edit {}

    /** Puts elements of one group into a new group, with the ports that this takes. */
    record Enclose(
            List<String> ids,
            @Nullable String name,
            @Nullable String ref) implements Edit {}

    /**
     * Adds copies, with new ids, of elements of this flow or of what a text holds.
     *
     * @param ids elements of one group; the connections between them come too
     * @param text a flow in YAML or from NiFi, such as {@code POST /api/flow/clippings} gives
     * @param groupId the root, if left out
     * @param position where the top left one goes; a little beside the original, if left out
     */
    record Paste(
            @Nullable List<String> ids,
            @Nullable String text,
            @Nullable String groupId,
            @Nullable Point position) implements Edit {}

    /**
     * Makes a parameter context, or changes it. What is left out stays as it is.
     *
     * @param rename its new name; groups and other contexts follow
     * @param parameters by name; null removes one
     */
    record SetContext(
            String name,
            @Nullable String rename,
            @Nullable String description,
            @Nullable List<String> inherits,
            @Nullable Map<String, @Nullable ParameterChanges> parameters)
            implements Edit {}

    /** Removes a parameter context that nothing uses. */
    record RemoveContext(String name) implements Edit {}
}
