package dev.millrace.flow.check;

import dev.millrace.api.Severity;
import dev.millrace.api.Step;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.plan.Plan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What checking a flow found.
 *
 * @param draft the plan as far as it could be made. It can run even with errors: the steps that they touch are in it,
 *     marked as invalid
 * @param steps by id, the steps that could be constructed: they know their routes even if the flow is invalid
 * @param elements by its id in the plan, what each group, service, node and connection was made from
 * @param missing the short names of the components that the flow needs and Millrace lacks, in order
 * @param heritage for {@link Planner#revise}
 */
public record Review(
        Plan draft,
        List<Problem> problems,
        Map<String, Step> steps,
        Map<String, Element> elements,
        List<String> missing,
        Heritage heritage) {
    /** Null if there are errors. */
    public @Nullable Plan plan() {
        return errors().isEmpty() ? draft : null;
    }

    /** The draft, for an engine that runs what it can of a flow that is being edited. */
    public Plan runnable() {
        return draft;
    }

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
        if (!errors().isEmpty()) throw new InvalidFlowException(errors());
        return draft;
    }
}
