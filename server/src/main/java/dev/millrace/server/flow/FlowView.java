package dev.millrace.server.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole flow.
 *
 * @param revision grows with every change; an edit names the one that it is based on
 * @param rootId the id of the outermost group
 * @param file where the flow is saved
 * @param elements the root first, and each group before what it holds
 * @param running the ids of the steps that are meant to run. Starting and stopping do not change the revision
 * @param problems those of no one element, such as a parameter's
 * @param undo what undo would take back, if anything
 * @param redo what redo would do again, if anything
 */
public record FlowView(
        long revision,
        String rootId,
        String file,
        List<ElementView> elements,
        List<ContextView> contexts,
        List<String> running,
        List<ProblemView> problems,
        @Nullable String undo,
        @Nullable String redo) {}
