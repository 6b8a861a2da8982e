package dev.millrace.processors.text;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import org.junit.jupiter.api.Test;

class RouteOnContentTest {
    private static ProcessorAssert route() {
        return assertThatProcessor(RouteOnContent.class).with("error", "^ÉRROR").with("host", ".*${host}");
    }

    @Test
    void copiesAFileToEveryRouteItContainsAMatchFor() {
        FlowFile both = textFile("\uFEFFÉRROR on a.b\n", "host", "a.b");
        FlowFile neither = textFile("on axb", "host", "a.b");

        route().with("Match Requirement", "content must contain match")
                .given(both, neither)
                .sendsExactly(
                        to("error", both.with(RouteOnContent.ROUTE, "error")),
                        to("host", both.with(RouteOnContent.ROUTE, "host")),
                        to("unmatched", neither.with(RouteOnContent.ROUTE, "unmatched")));
    }

    @Test
    void matchesAllOfTheBufferByDefault() {
        Outcome outcome = route().with("Content Buffer Size", "6 B")
                .given(textFile("ÉRROR and more", "host", "h"), textFile("h\n", "host", "h"))
                .run();

        assertThat(outcome.texts("error")).containsExactly("ÉRROR and more");
        assertThat(outcome.texts("unmatched")).containsExactly("h\n");
    }

    @Test
    void refusesABadPatternAroundAnExpression() {
        route().with("bad", "(${host}").isRefused("bad", "is not a regular expression");
    }
}
