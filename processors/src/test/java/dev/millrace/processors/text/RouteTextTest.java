package dev.millrace.processors.text;

import static dev.millrace.processors.Checks.bytesFile;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RouteTextTest {
    private static final String LOG = "\uFEFF Error a,1 \nerror b,2\r\nÉ a,3\n\nError";

    private static ProcessorAssert route(String matching, String condition) {
        return assertThatProcessor(RouteText.class)
                .with("Matching Strategy", matching)
                .with("hit", condition)
                .given(textFile(LOG, "n", "3"));
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments("Starts With", "Error", false, "\uFEFF Error a,1 \nError"),
                arguments("Ends With", "${n}", false, "É a,3\n"),
                arguments("Contains", "é", true, "É a,3\n"),
                arguments("Equals", "error", true, "Error"),
                arguments("Matches Regular Expression", "error.*2", false, "error b,2\r\n"),
                arguments("Contains Regular Expression", "B,\\d", true, "error b,2\r\n"),
                arguments(
                        "Satisfies Expression", "${lineNo:gt(2):and(${line:length():gt(1)})}", false, "É a,3\nError"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void gathersTheLinesThatMatch(String matching, String condition, boolean ignoreCase, String expected) {
        Outcome outcome = route(matching, condition)
                .with("Ignore Case", String.valueOf(ignoreCase))
                .run();

        assertThat(outcome.texts("hit")).containsExactly(expected);
        assertThat(Samples.text(outcome.only("unmatched"))).hasSize(LOG.length() - expected.length());
        assertThat(outcome.only("original").attribute("RouteText.Route")).isEqualTo("original");
    }

    @Test
    void joinsConditionsByAllOrAny() {
        String strategy = "Routing Strategy";

        assertThat(route("Contains", "rror")
                        .with("other", "b")
                        .with(strategy, "Route to 'matched' if line matches all conditions")
                        .run()
                        .texts("matched"))
                .containsExactly("error b,2\r\n");
        assertThat(route("Contains", "É")
                        .with("other", "b")
                        .with(strategy, "Route to 'matched' if lines matches any condition")
                        .run()
                        .texts("matched"))
                .containsExactly("error b,2\r\nÉ a,3\n");
    }

    @Test
    void dividesARouteByGroup() {
        Outcome outcome = route("Contains", ",")
                .with("Grouping Regular Expression", ".* (\\w)(,)\\d")
                .run();

        assertThat(outcome.texts("hit")).containsExactly("\uFEFF Error a,1 \nÉ a,3\n", "error b,2\r\n");
        assertThat(outcome.at("hit"))
                .extracting(file -> file.attribute("RouteText.Group"))
                .containsExactly("a, ,", "b, ,");
    }

    @Test
    void passesOnBytesThatAreNotText() {
        byte[] latin = "aé\n".getBytes(ISO_8859_1);

        Outcome outcome = assertThatProcessor(RouteText.class)
                .with("Matching Strategy", "Starts With")
                .with("hit", "a")
                .given(bytesFile(latin))
                .run();

        assertThat(Samples.bytes(outcome.only("hit")).toArray()).isEqualTo(latin);
    }

    @Test
    void refusesConditionsThatCanNeverWork() {
        route("Satisfies Expression", "${line}").isRefused("hit", "not true or false");
        route("Contains Regular Expression", "(").isRefused("hit", "is not a regular expression");
        route("Contains", "a").with("Grouping Regular Expression", "a").isRefused("It has no group");
        assertThatProcessor(RouteText.class)
                .with("Matching Strategy", "Contains")
                .isRefused("There is no condition");
    }
}
