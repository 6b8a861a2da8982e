package dev.millrace.flow.check;

import java.util.List;
import java.util.stream.Collectors;

/** A flow that cannot run. The message gives all of its errors. */
public final class InvalidFlowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    InvalidFlowException(List<Problem> problems) {
        super(problems.stream()
                .map(Problem::toString)
                .collect(Collectors.joining("\n\n", heading(problems.size()), "")));
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }

    private static String heading(int count) {
        return "The flow has " + (count == 1 ? "a problem" : count + " problems") + ".\n\n";
    }
}
