package dev.millrace.flow.check;

import dev.millrace.api.Severity;
import dev.millrace.api.Step;
import dev.millrace.flow.plan.Plan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What checking a flow found.
 *
 * @param plan null if there are errors
 * @param steps by id, the steps that could be constructed: they know their routes even if the flow is invalid
 */
public record Review(@Nullable Plan plan, List<Problem> problems, Map<String, Step> steps) {
    public List<Problem> errors() {
        return problems.stream()
                .filter(problem -> problem.severity() == Severity.ERROR)
                .toList();
    }

    public List<Problem> warnings() {
        return problems.stream()
                .filter(problem -> problem.severity() != Severity.ERROR)
                .toList();
    }

    /** @throws InvalidFlowException if there are errors */
    public Plan planOrThrow() {
        if (plan == null) throw new InvalidFlowException(errors());
        return plan;
    }
}
