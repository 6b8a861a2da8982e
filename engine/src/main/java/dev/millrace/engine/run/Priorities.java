package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.plan.ConnectionPlan;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NiFi's prioritizers. */
final class Priorities {
    private Priorities() {}

    /** The order that they give, to be followed by first in, first out; null if that is all there is. */
    static @Nullable Comparator<FlowFile> order(List<ConnectionPlan.Prioritizer> prioritizers) {
        Comparator<FlowFile> order = null;
        for (ConnectionPlan.Prioritizer prioritizer : prioritizers) {
            // It leaves no ties for later ones to break.
            if (prioritizer == ConnectionPlan.Prioritizer.FIRST_IN_FIRST_OUT) break;
            Comparator<FlowFile> next = switch (prioritizer) {
                case PRIORITY_ATTRIBUTE -> Priorities::byAttribute;
                case NEWEST_FIRST -> Collections.<FlowFile>reverseOrder(Priorities::byAge);
                case OLDEST_FIRST, FIRST_IN_FIRST_OUT -> Priorities::byAge;
            };
            order = order == null ? next : order.thenComparing(next);
        }
        return order;
    }

    private static int byAge(FlowFile one, FlowFile other) {
        int byDate = Long.compare(one.lineage().startDate(), other.lineage().startDate());
        return byDate != 0 ? byDate : Long.compare(one.id().serial(), other.id().serial());
    }

    /** Whole numbers come first, by value; then other text; then FlowFiles with no priority. */
    private static int byAttribute(FlowFile one, FlowFile other) {
        String left = one.attribute("priority");
        String right = other.attribute("priority");
        if (left == null || right == null) return Boolean.compare(left == null, right == null);
        boolean leftIsNumber = isWholeNumber(left.strip());
        boolean rightIsNumber = isWholeNumber(right.strip());
        if (leftIsNumber && rightIsNumber) return new BigInteger(left.strip()).compareTo(new BigInteger(right.strip()));
        return leftIsNumber != rightIsNumber ? Boolean.compare(rightIsNumber, leftIsNumber) : left.compareTo(right);
    }

    private static boolean isWholeNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') return false;
        }
        return text.length() > start;
    }
}
