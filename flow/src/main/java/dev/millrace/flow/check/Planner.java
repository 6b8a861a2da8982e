package dev.millrace.flow.check;

import dev.millrace.expression.Environment;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.plan.Plan;
import java.time.Clock;

/** Checks flows and makes their plans. It constructs components but starts none, so it contacts nothing. */
public final class Planner {
    private final Catalog catalog;
    private final Clock clock;

    /** @param clock the time that the flow's expressions see */
    public Planner(Catalog catalog, Clock clock) {
        this.catalog = catalog;
        this.clock = clock;
    }

    /** @throws InvalidFlowException with all of the flow's errors */
    public Plan plan(Flow flow) {
        return review(flow).planOrThrow();
    }

    /** All errors and warnings, and the plan if there is no error. */
    public Review review(Flow flow) {
        Environment system = Environment.system();
        return new Draft(flow, catalog).review(new Environment(clock, system.parameters(), system.variables()));
    }
}
