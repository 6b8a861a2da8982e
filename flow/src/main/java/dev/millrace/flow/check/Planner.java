package dev.millrace.flow.check;

import dev.millrace.api.Service;
import dev.millrace.api.Severity;
import dev.millrace.expression.Environment;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.stateless.Expansion;
import dev.millrace.flow.stateless.InnerFlows;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks flows and makes their plans. It constructs components but starts none, so it contacts nothing except to load the
 * flow of an ExecuteStateless.
 */
public final class Planner {
    private final Catalog catalog;
    private final Clock clock;
    private final InnerFlows innerFlows;

    /** @param clock the time that the flow's expressions see */
    public Planner(Catalog catalog, Clock clock) {
        this(catalog, clock, new InnerFlows(clock, null));
    }

    public Planner(Catalog catalog, Clock clock, InnerFlows innerFlows) {
        this.catalog = Expansion.withParts(catalog);
        this.clock = clock;
        this.innerFlows = innerFlows;
    }

    /** @throws InvalidFlowException with all of the flow's errors */
    public Plan plan(Flow flow) {
        return review(flow).planOrThrow();
    }

    /** All errors and warnings, and the plan if there is no error. */
    public Review review(Flow flow) {
        return draft(flow, true, null, environment()).review();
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
        return draft(flow, true, revision, heritage.environment).review();
    }

    /**
     * As {@link #review}, but it contacts no host, nor opens the files that parameters come from. What needs those stays
     * unchecked, with a warning, so the result is for reading and not for running.
     */
    public Review inspect(Flow flow) {
        return draft(flow, false, null, environment()).review();
    }

    /** The flow with a stateless group in place of each ExecuteStateless that {@link #inspect} can look into. */
    public Flow expand(Flow flow) {
        Expanded expanded = draft(flow, false, null, environment());
        if (!expanded.faults().isEmpty()) throw new InvalidFlowException(expanded.faults());
        return expanded.flow();
    }

    /**
     * Makes a service that needs no other, outside any flow.
     *
     * @throws InvalidFlowException if its settings are wrong
     */
    public Service service(ServiceSpec spec) {
        return new Draft(Flow.of(Group.of(spec.name(), spec)), catalog, true, null).service(spec, environment());
    }

    /** @param faults the errors that kept steps from being expanded as they ask */
    private record Expanded(Flow flow, Review review, List<Problem> faults) {}

    /** Only a step that has been made can say which flow it runs, so each level of inner flows takes another pass. */
    private Expanded draft(
            Flow written, boolean forRunning, Components.@Nullable Revision revision, Environment environment) {
        var expansion = new Expansion(innerFlows, forRunning);
        Review first = new Draft(written, catalog, forRunning, revision).review(environment, List.of());
        Flow flow = written;
        Review review = first;
        for (Optional<Flow> next = expansion.next(flow, review);
                next.isPresent();
                next = expansion.next(flow, review)) {
            flow = next.get();
            review = new Draft(flow, catalog, forRunning, revision).review(environment, expansion.problems());
        }
        List<Problem> faults = expansion.problems().stream()
                .filter(problem -> problem.severity() == Severity.ERROR)
                .toList();
        return new Expanded(flow, expansion.present(first, review), faults);
    }

    private Environment environment() {
        Environment system = Environment.system();
        return new Environment(clock, system.parameters(), system.variables());
    }
}
