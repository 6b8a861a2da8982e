package dev.millrace.server.flow;

import dev.millrace.flow.check.Guarantee;
import java.util.List;

/**
 * What becomes of data after a crash. A group has the weakest of its sources' guarantees.
 *
 * @param limits clauses that say what keeps the level down or is not covered by it, the most serious first
 */
public record GuaranteeView(Guarantee.Level level, List<String> limits) {}
