package dev.millrace.flow.check;

import dev.millrace.api.Service;
import dev.millrace.expression.Environment;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.Plan;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
        return new Draft(flow, catalog, true, null).review(environment());
    }

    /**
     * Reviews the next version of a flow that is being edited while it runs. Every service is checked, used or not, and
     * components whose settings have not changed are those of the previous review, so that they need not restart.
     *
     * @param disabledServices the ids of services that may not run; the steps that name them are invalid
     */
    public Review revise(Flow flow, @Nullable Review previous, Set<String> disabledServices) {
        Heritage heritage = previous == null ? new Heritage(environment(), Map.of()) : previous.heritage();
        var revision = new Components.Revision(heritage.components, disabledServices);
        return new Draft(flow, catalog, true, revision).review(heritage.environment);
    }

    /**
     * As {@link #review}, but it does not open the files that parameters come from. What needs their text stays
     * unchecked, with a warning, so the result is for reading and not for running.
     */
    public Review inspect(Flow flow) {
        return new Draft(flow, catalog, false, null).review(environment());
    }

    /**
     * Makes a service that needs no other, outside any flow.
     *
     * @throws InvalidFlowException if its settings are wrong
     */
    public Service service(ServiceSpec spec) {
        return new Draft(Flow.of(Group.of(spec.name(), spec)), catalog, true, null).service(spec, environment());
    }

    private Environment environment() {
        Environment system = Environment.system();
        return new Environment(clock, system.parameters(), system.variables());
    }
}
