package dev.millrace.server.workspace;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Guarantee;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.lint.Finding;
import dev.millrace.flow.lint.Lint;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.stateless.FlowRegistry;
import dev.millrace.flow.stateless.InnerFlows;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks versions of a flow, with their secrets and the values from the command line put in. */
final class Reviewer {
    /** All that follows from a version. */
    record Verdict(
            Review review, List<Finding> lint, List<Guarantee> guarantees, FlowIndex index, Overrides overrides) {}

    private final Catalog catalog;
    private final InnerFlows innerFlows;
    private final Planner planner;
    private final Overrides overrides;

    Reviewer(Catalog catalog, Clock clock, Overrides overrides, @Nullable FlowRegistry registry) {
        this.catalog = catalog;
        this.innerFlows = new InnerFlows(clock, registry);
        this.planner = new Planner(catalog, clock, innerFlows);
        this.overrides = overrides;
    }

    /** @param previous whose components it keeps where their settings are the same */
    Verdict judge(Version version, @Nullable Snapshot previous) {
        Review review = review(version, previous);
        return new Verdict(
                review,
                Lint.of(version.flow(), review, catalog),
                Guarantee.of(review.draft()),
                new FlowIndex(version.flow().root()),
                overrides);
    }

    /** Has the next review load anew the flow that an ExecuteStateless runs. */
    void forgetInnerFlow(String stepId) {
        innerFlows.forget(stepId);
    }

    Review review(Version version, @Nullable Snapshot previous) {
        Flow whole = overrides.putInto(version.secrets().putInto(version.flow()));
        return planner.revise(whole, previous == null ? null : previous.review(), version.disabledServices());
    }
}
