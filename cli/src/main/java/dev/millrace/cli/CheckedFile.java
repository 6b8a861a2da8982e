package dev.millrace.cli;

import dev.millrace.api.Severity;
import dev.millrace.flow.check.Delivery;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.lint.Finding;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code check} found in one file.
 *
 * @param missing the components that it needs and Millrace lacks
 */
record CheckedFile(
        String file,
        Status status,
        List<Problem> problems,
        List<Finding> lint,
        List<Delivery> paths,
        List<String> missing) {
    /** The best first. */
    enum Status {
        VALID,
        INVALID,
        UNREADABLE
    }

    static CheckedFile of(String file, Review review, List<Finding> lint) {
        Status status = review.errors().isEmpty() ? Status.VALID : Status.INVALID;
        return new CheckedFile(file, status, review.problems(), lint, Delivery.of(review.draft()), review.missing());
    }

    static CheckedFile unreadable(String file, UnreadableFlowException cause) {
        String reason = String.valueOf(cause.getMessage()).substring((cause.location() + ": ").length());
        var problem = new Problem(Severity.ERROR, cause.location(), "", null, reason);
        return new CheckedFile(file, Status.UNREADABLE, List.of(problem), List.of(), List.of(), List.of());
    }

    @Override
    public String toString() {
        if (status == Status.UNREADABLE) {
            return "error: " + problems.getFirst().location() + ": "
                    + problems.getFirst().message() + "\n" + file + ": unreadable";
        }
        var lines = new ArrayList<String>();
        int errors = 0;
        for (Problem problem : problems) {
            if (problem.severity() == Severity.ERROR) errors++;
            lines.add(severity(problem) + ": " + problem);
        }
        for (Finding finding : lint) lines.add("warning: " + finding);
        int warnings = lines.size() - errors;
        for (Delivery path : paths) {
            lines.add(path.level() + (path.provisional() ? ", as far as it could be checked" : "") + ": from \""
                    + path.from() + "\" to " + Hints.quoted(path.to()));
            for (String limit : path.limits()) lines.add("    " + limit);
        }
        lines.add(file + ": " + count(errors, "error") + ", " + count(warnings, "warning"));
        return String.join("\n", lines);
    }

    static String severity(Problem problem) {
        return problem.severity() == Severity.ERROR ? "error" : "warning";
    }

    private static String count(int number, String noun) {
        return Table.number(number) + " " + noun + (number == 1 ? "" : "s");
    }
}
