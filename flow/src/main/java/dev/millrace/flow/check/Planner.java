package dev.millrace.flow.check;

import dev.millrace.api.Service;
import dev.millrace.expression.Environment;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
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
        return new Draft(flow, catalog, true).review(environment());
    }

    /**
     * As {@link #review}, but it does not open the files that parameters come from. What needs their text stays
     * unchecked, with a warning, so the result is for reading and not for running.
     */
    public Review inspect(Flow flow) {
        return new Draft(flow, catalog, false).review(environment());
    }

    /**
     * Makes a service that needs no other, outside any flow.
     *
     * @throws InvalidFlowException if its settings are wrong
     */
    public Service service(ServiceSpec spec) {
        return new Draft(Flow.of(Group.of(spec.name(), spec)), catalog, true).service(spec, environment());
    }

    private Environment environment() {
        Environment system = Environment.system();
        return new Environment(clock, system.parameters(), system.variables());
    }
}
