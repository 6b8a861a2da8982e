package dev.millrace.flow.lint;

import dev.millrace.flow.check.Problem;

/** A place where a flow breaks a rule. */
public record Finding(Rule rule, Problem problem) {
    @Override
    public String toString() {
        return problem + " [" + rule.id() + "]";
    }
}
