package dev.millrace.server.flow;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the flow differs from the revision that a request was based on.
 *
 * @param elements those that are new or differ in any way, such as in their problems
 * @param removed the ids of those that are gone
 * @param added the ids of those that are new
 * @param refs the ids of new elements, by the {@code ref} that their edits gave them
 * @param contexts all of them, if any differs
 * @param running the ids of all steps that are meant to run
 * @param problems all that belong to no one element
 * @param notes what else the user should know, such as an import's report
 */
public record FlowChange(
        long revision,
        List<ElementView> elements,
        List<String> removed,
        List<String> added,
        Map<String, String> refs,
        @Nullable List<ContextView> contexts,
        List<String> running,
        List<ProblemView> problems,
        List<String> notes,
        @Nullable String undo,
        @Nullable String redo) {}
