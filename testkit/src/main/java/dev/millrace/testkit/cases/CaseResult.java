package dev.millrace.testkit.cases;

import dev.millrace.flow.model.Location;
import java.time.Duration;
import java.util.List;

/**
 * How one case came out.
 *
 * @param problems each starts with its place, and may have several lines
 */
public record CaseResult(Location location, String name, Verdict verdict, List<String> problems, Duration time) {
    /** From best to worst. */
    public enum Verdict {
        PASS,
        FAIL,
        /** The test or its flow is unreadable or invalid. */
        ERROR;

        public long countIn(List<CaseResult> results) {
            return results.stream().filter(result -> result.verdict() == this).count();
        }
    }

    public String details() {
        return String.join("\n", problems);
    }
}
