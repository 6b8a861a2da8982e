package dev.millrace.server.flow;

import dev.millrace.flow.check.Guarantee;
import java.util.List;
import java.util.stream.Stream;

/**
 * What becomes of data after a crash. A group has the weakest of its sources' guarantees.
 *
 * @param limits clauses that say what keeps the level down or is not covered by it, the most serious first
 */
public record GuaranteeView(Guarantee.Level level, List<String> limits) {
    private static final int MOST_LIMITS = 20;

    /** At the same level, what limits either. */
    GuaranteeView weaker(GuaranteeView other) {
        if (level != other.level) return level.compareTo(other.level) < 0 ? this : other;
        if (limits.containsAll(other.limits)) return this;
        return new GuaranteeView(
                level,
                Stream.concat(limits.stream(), other.limits.stream())
                        .distinct()
                        .limit(MOST_LIMITS)
                        .toList());
    }
}
