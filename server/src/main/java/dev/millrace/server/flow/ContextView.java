package dev.millrace.server.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parameter context.
 *
 * @param inherits the contexts that supply what this one lacks, the first of them first
 * @param parameters its own
 * @param groups the ids of the groups that have it
 */
public record ContextView(
        String name, String description, List<String> inherits, List<ParameterView> parameters, List<String> groups) {

    /**
     * A parameter.
     *
     * @param value as the flow has it; never a secret
     * @param stored whether the server keeps a secret for it
     * @param overridden whether {@code name=value} on the command line gives its value
     * @param typed whether it only holds a secret that was typed into a property, and goes when that does
     * @param env the environment variable that gives its value, if that is set
     * @param file the file that gives its value, if that exists
     * @param users the ids of the processors and services that refer to it
     */
    public record ParameterView(
            String name,
            @Nullable String value,
            boolean sensitive,
            boolean stored,
            boolean overridden,
            boolean typed,
            String description,
            @Nullable String env,
            @Nullable String file,
            List<String> users) {}
}
