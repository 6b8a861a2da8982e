package dev.millrace.flow.lint;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Flow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds what is valid but unwise. It goes by NiFi's names, so it also covers components that Millrace lacks. */
public final class Lint {
    private Lint() {}

    /** @param written the flow without the parameter values that were given from outside it */
    public static List<Finding> of(Flow written, Review review, Catalog catalog) {
        var graph = new Graph(review);
        new BalancingRules(graph).check();
        new StepRules(graph).check();
        new DynamicSql(graph, written).check();
        var findings = new ArrayList<>(graph.findings());
        findings.addAll(new PlainSecrets(written, catalog).find());
        findings.sort(
                Comparator.comparingInt(finding -> finding.problem().location().line()));
        return List.copyOf(findings);
    }
}
