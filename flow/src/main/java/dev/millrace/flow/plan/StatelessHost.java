package dev.millrace.flow.plan;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;

/**
 * A step that stands for the stateless group that it is directly in. Users see only the step, so the engine shows the
 * group's figures and bulletins as its own, and lets it route the input of a run that has failed.
 */
public interface StatelessHost extends Processor {
    /** Why a run was rolled back. The reason is for people, and names the step at fault. */
    record Failure(Throwable cause, String reason, boolean timedOut) {}

    /** Takes, as it came, the FlowFile that a failed run started with. After an outage that stays in its queue instead. */
    void takeBack(FlowFile input, Failure failure, Output out);

    /** Whether a run that has taken this much from a source may take more to fill a bin. */
    boolean mayTakeMore(long flowFiles, long bytes);
}
