package dev.millrace.server.flow;

import dev.millrace.api.Severity;
import dev.millrace.flow.check.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong or unwise.
 *
 * @param severity {@code ERROR} keeps the element from running; otherwise {@code WARN}
 * @param subject the element, parameter or context, in words
 * @param property the name of the property or option at fault, if there is one
 * @param rule for lint, the rule's id
 */
public record ProblemView(
        Severity severity,
        String subject,
        @Nullable String property,
        String message,
        @Nullable String rule) {

    static ProblemView of(Problem problem, @Nullable String rule) {
        return new ProblemView(problem.severity(), problem.subject(), problem.property(), problem.message(), rule);
    }
}
