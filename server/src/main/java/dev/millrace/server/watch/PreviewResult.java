package dev.millrace.server.watch;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param sample what the first step was given
 * @param steps those that the sample reached, in order
 */
public record PreviewResult(List<FlowFileView> sample, List<PreviewStep> steps) {
    /**
     * @param outputs by relationship, the first FlowFiles that it sent
     * @param counts by relationship, all that it sent
     * @param problem why the step was not run, such as that it has an effect or is invalid, or what it threw
     */
    public record PreviewStep(
            String stepId,
            String path,
            Map<String, List<FlowFileView>> outputs,
            Map<String, Long> counts,
            @Nullable String problem) {}
}
