package dev.millrace.processors.attribute;

import static dev.millrace.processors.attribute.RouteOnAttribute.ROUTE;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.flowFile;
import static dev.millrace.testkit.ProcessorAssert.to;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.ProcessorAssert;
import org.junit.jupiter.api.Test;

class RouteOnAttributeTest {
    private final FlowFile both = flowFile("kind", "refund", "total", "900");
    private final FlowFile one = flowFile("kind", "refund", "total", "5");
    private final FlowFile neither = flowFile("kind", "sale");

    private ProcessorAssert sorter() {
        return assertThatProcessor(RouteOnAttribute.class)
                .with("refunds", "${kind:equals('refund')}")
                .with("large", "${total:gt(500)}")
                .given(both, one, neither);
    }

    @Test
    void copiesAFileToEveryRouteItMatches() {
        sorter().sendsExactly(
                        to("refunds", both.with(ROUTE, "refunds"), one.with(ROUTE, "refunds")),
                        to("large", both.with(ROUTE, "large")),
                        to("unmatched", neither.with(ROUTE, "unmatched")));
    }

    @Test
    void matchesWhenAllConditionsHold() {
        sorter().with("Routing Strategy", "Route to 'match' if all match")
                .sendsExactly(
                        to("matched", both.with(ROUTE, "matched")),
                        to("unmatched", one.with(ROUTE, "unmatched"), neither.with(ROUTE, "unmatched")));
    }

    @Test
    void matchesWhenAnyConditionHolds() {
        sorter().with("Routing Strategy", "Route to 'matched' if any matches")
                .sendsExactly(
                        to("matched", both.with(ROUTE, "matched"), one.with(ROUTE, "matched")),
                        to("unmatched", neither.with(ROUTE, "unmatched")));
    }

    @Test
    void refusesAConditionThatIsNotATest() {
        sorter().with("large", "${total:toNumber()}")
                .isRefused("large", "the condition gives a number, not true or false");
    }
}
