package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.preview.Rehearsal;
import dev.millrace.flow.plan.Plan;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * What steps would make of a sample, with no effects.
 *
 * @param outputs for each route that got anything, upstream first
 * @param notRun the ids of the steps at which the sample stops, since they have effects, keep state or are not valid
 * @param problems what the steps reported, and what kept the sample from going on
 */
public record Preview(List<Sent> outputs, List<String> notRun, List<String> problems) {
    /** @param files the most that are kept of each route of each step */
    public record Limits(int files, Duration time) {}

    /** @param count how many the step sent down the route, of which {@code files} are the first */
    public record Sent(String stepId, String route, long count, List<Tapped> files) {}

    /**
     * Carries the sample into a step and on through the pure ones after it, once round any loop.
     *
     * @param plan made for this preview alone, since its components are started and closed
     */
    public static Preview run(Plan plan, String stepId, List<FlowFile> sample, Limits limits)
            throws IOException, InterruptedException {
        return new Rehearsal(plan, stepId, limits).run(sample);
    }
}
