package dev.millrace.processors.text;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExtractTextTest {
    private static final FlowFile PAIRS = textFile("\uFEFFa=1 b= é=3");

    private static ProcessorAssert extract(String pattern) {
        return assertThatProcessor(ExtractText.class).with("p", pattern);
    }

    @Test
    void numbersTheGroupsOfTheFirstMatch() {
        FlowFile other = textFile("");

        extract("^(\\w)=(\\d)")
                .given(PAIRS, other)
                .sendsExactly(
                        to("matched", PAIRS.with(Map.of("p", "a", "p.0", "a=1", "p.1", "a", "p.2", "1"))),
                        to("unmatched", other));
    }

    @Test
    void continuesTheNumberingInLaterMatchesAndSkipsEmptyGroups() {
        extract("(\\w)=(\\d*)")
                .with("Enable repeating capture group", "true")
                .with("Include Capture Group 0", "false")
                .with("Enable Unicode Predefined Character Classes", "true")
                .given(PAIRS)
                .sendsExactly(to(
                        "matched",
                        PAIRS.with(Map.of("p", "a", "p.1", "a", "p.2", "1", "p.3", "b", "p.5", "é", "p.6", "3"))));
    }

    @Test
    void namesAttributesAfterNamedGroups() {
        extract("(?<k>\\w)=(?<v>\\d*)")
                .with("extract-text-enable-named-groups", "true")
                .with("Enable Repeating Capture Group", "true")
                .given(PAIRS)
                .sendsExactly(to("matched", PAIRS.with(Map.of("p", "a=1", "p.k", "a", "p.v", "1", "p.k.1", "b"))));
    }

    @Test
    void warnsOfAValueThatIsCutAndKeepsItsCharactersWhole() {
        Outcome outcome = extract("(.*)")
                .with("Maximum Capture Group Length", "3")
                .given(textFile("ab😀"))
                .run();

        assertThat(outcome.only("matched").attribute("p")).isEqualTo("ab");
        assertThat(outcome.bulletins()).singleElement().asString().contains("raise the Maximum Capture Group Length");
    }

    @Test
    void searchesOnlyTheBuffer() {
        assertThat(extract("(.)$")
                        .with("Maximum Buffer Size", "2 B")
                        .given(textFile("abc"))
                        .run()
                        .only("matched")
                        .attribute("p"))
                .isEqualTo("b");
    }

    @Test
    void leavesATextThatIsTooMuchForThePatternInItsQueueAndGoesOn() {
        Outcome outcome = extract("(a|b)+")
                .given(textFile("ab".repeat(200_000)), textFile("ab"))
                .run();

        assertThat(outcome.texts("matched")).containsExactly("ab");
        assertThat(outcome.stuck()).hasSize(1);
        assertThat(outcome.bulletins()).anyMatch(text -> text.contains("the text is too long for the pattern"));
    }

    @Test
    void refusesPatternsThatDoNotFitTheSettings() {
        extract("[").isRefused("\"[\" is not a regular expression");
        extract("a").with("Include Capture Group 0", "false").isRefused("It has no group");
        extract("(?<a>.)(.)").with("Enable Named Groups", "true").isRefused("each group needs a name");
    }
}
