package dev.millrace.processors.content;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeContentTest {
    private static ProcessorAssert merge() {
        return assertThatProcessor(MergeContent.class);
    }

    private static FlowFile[] texts(String... texts) {
        return Stream.of(texts).map(text -> textFile(text, "text", text)).toArray(FlowFile[]::new);
    }

    private static FlowFile fragment(String text, int index, String... more) {
        return textFile(text, more)
                .with(Map.of("fragment.identifier", "whole", "fragment.index", String.valueOf(index)));
    }

    private static List<String> values(List<FlowFile> files, String attribute) {
        return files.stream().map(file -> file.attribute(attribute)).toList();
    }

    @Test
    void joinsWithDelimitersAndKeepsWhatIsCommon() {
        Outcome outcome = merge().with("Delimiter Strategy", "Text")
                .with("Header File", "${own}[")
                .with("Demarcator File", "·\n")
                .with("Footer File", "]")
                .given(
                        textFile("a", "same", "x", "own", "1", "mime.type", "text/plain"),
                        textFile("", "same", "x", "own", "2", "mime.type", "text/plain"))
                .run();

        FlowFile merged = outcome.only("merged");
        assertThat(Samples.text(merged)).isEqualTo("1[a·\n]");
        assertThat(merged.attributes())
                .containsEntry("same", "x")
                .containsEntry("mime.type", "text/plain")
                .containsEntry("merge.count", "2")
                .containsEntry("merge.reason", "MIN_THRESHOLDS_REACHED")
                .containsOnlyKeys(
                        "same",
                        "mime.type",
                        "merge.count",
                        "merge.reason",
                        "merge.bin.age",
                        "filename",
                        "path",
                        "uuid");
        assertThat(merged.attribute("filename")).containsOnlyDigits();
        assertThat(values(outcome.at("original"), "merge.uuid"))
                .containsExactly(merged.attribute("uuid"), merged.attribute("uuid"));
    }

    @Test
    void readsDelimitersFromFiles(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("comma"), ",");

        Outcome outcome = merge().with("Delimiter Strategy", "Filename")
                .with("Demarcator", folder + "/${with}")
                .with("Correlation Attribute Name", "with")
                .given(
                        textFile("a", "with", "comma"),
                        textFile("b", "with", "comma"),
                        textFile("c", "with", "none"),
                        textFile("d", "with", "../x"))
                .run();

        assertThat(outcome.texts("merged")).containsExactly("a,b");
        assertThat(values(outcome.at("failure"), Output.FAILURE_REASON))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("Cannot read the Demarcator file", "No such file"),
                        reason -> assertThat(reason).contains("an attribute brings in \"..\""));
    }

    @Test
    void keepsWithinTheLimitsAndGivesAnOversizedFlowFileItsOwnBin() {
        Outcome outcome = merge().with("Maximum Number of Entries", "3")
                .with("Maximum Group Size", "4 B")
                .with("Maximum Number of Bins", "1")
                .given(texts("a", "too large", "b", "c", "dd", "ee", "fff", "gg"))
                .run();

        assertThat(outcome.texts("merged")).containsExactly("too large", "abc", "ddee", "fff", "gg");
        assertThat(values(outcome.at("merged"), "merge.reason"))
                .startsWith("UNSET", "MAX_ENTRIES_THRESHOLD_REACHED", "MAX_BYTES_THRESHOLD_REACHED");
    }

    @Test
    void aThirdKeyFlushesTheOldestOfTwoBins() {
        Outcome outcome = merge().with("Correlation Attribute Name", "text")
                .with("Minimum Number of Entries", "5")
                .with("Maximum number of Bins", "2")
                .given(texts("a", "b", "a", "c", "b"))
                .run();

        assertThat(outcome.texts("merged")).containsExactly("aa", "bb", "c");
        assertThat(outcome.at("merged").getFirst().attribute("merge.reason")).isEqualTo("BIN_MANAGER_FULL");
    }

    @ParameterizedTest
    @CsvSource({"Last in Bin, a! b", "First in New Bin, a !b", "Isolated, a ! b"})
    void endsABinOnASignal(String insertion, String expected) {
        Outcome outcome = merge().with("Bin Termination Check", "${text:equals('!')}")
                .with("FlowFile Insertion Strategy", insertion)
                .given(texts("a", "!", "b"))
                .run();

        assertThat(String.join(" ", outcome.texts("merged"))).isEqualTo(expected);
        assertThat(outcome.at("merged").getFirst().attribute("merge.reason")).isEqualTo("BIN_TERMINATION_SIGNAL");
    }

    @Test
    void defragmentsThoughOnlyTheLastHasTheCount() {
        Outcome outcome = merge().with("Merge Strategy", "Defragment")
                .given(
                        fragment("c", 10),
                        fragment("a", 1, "segment.original.filename", "f.txt"),
                        fragment("again", 1),
                        fragment("b", 2, "fragment.count", "3"))
                .given(textFile("stray"))
                .run();

        assertThat(outcome.texts("merged")).containsExactly("abc");
        assertThat(outcome.only("merged").attribute("filename")).isEqualTo("f.txt");
        assertThat(values(outcome.at("failure"), Output.FAILURE_REASON))
                .satisfiesExactly(
                        reason -> assertThat(reason).startsWith("Another fragment with fragment.index 1 came first"),
                        reason -> assertThat(reason).startsWith("There is no fragment.index attribute"));
    }

    @Test
    void failsFragmentsThatDisagree() {
        Outcome outcome = merge().with("Merge Strategy", "Defragment")
                .given(fragment("a", 1, "fragment.count", "3"), fragment("b", 2, "fragment.count", "2"))
                .run();

        assertThat(values(outcome.at("failure"), Output.FAILURE_REASON))
                .hasSize(2)
                .allMatch(reason -> reason.contains("giving 3 and 2"));
    }

    @Test
    void incompleteFragmentsWaitUntilTheirBinIsTooOld() {
        var clock = new TestClock(Instant.now());
        Group group = Group.of(
                "Merge",
                Port.input("in"),
                ProcessorSpec.of("Join", "MergeContent")
                        .with("Merge Strategy", "Defragment")
                        .with("Max Bin Age", "1 min")
                        .terminating("merged", "original"),
                Port.output("failed"),
                Connection.of("in", "Join"),
                Connection.of("Join", "failed", "failure"));
        try (var flow = TestFlow.of(group).withOptions(options -> options.withClock(clock))) {
            flow.feed("in", fragment("a", 1, "fragment.count", "2")).start().awaitIdle(Duration.ZERO);
            assertThat(flow.at("failed")).isEmpty();

            clock.advance(Duration.ofMinutes(2));
            flow.engine().clockChanged();
            flow.await("the bin fails", () -> !flow.at("failed").isEmpty());

            assertThat(flow.at("failed").getFirst().attribute(Output.FAILURE_REASON))
                    .contains("only 1 of 2 came");
        }
    }

    @Test
    void refusesLimitsThatCross() {
        merge().with("Minimum Number of Entries", "1001").given().isRefused("above the Maximum Number of Entries");
        merge().with("Minimum Group Size", "2 B")
                .with("Maximum Group Size", "1 B")
                .given()
                .isRefused("above the Maximum Group Size");
    }

    @Test
    void comparingLayersAgreesWithComparingMaps() {
        var random = new Random(2);
        var shapes = List.of(
                AttributeNames.of("a", "b"),
                AttributeNames.of("b", "c"),
                AttributeNames.of("a"),
                AttributeNames.of("d"));
        Object[] values = {"1", "1", 1L, "1", "2", null};
        for (int round = 0; round < 3000; round++) {
            var family = new ArrayList<>(List.of(flowFile("a", "1", "b", "1", "c", "1")));
            for (int i = 0; i < 6; i++) {
                AttributeNames names = shapes.get(random.nextInt(shapes.size()));
                Object[] layer = Stream.generate(() -> values[random.nextInt(values.length)])
                        .limit(names.size())
                        .toArray();
                family.add(family.get(random.nextInt(family.size())).with(names, layer));
            }
            var common = new MergedAttributes(MergedAttributes.Strategy.COMMON);
            var unique = new MergedAttributes(MergedAttributes.Strategy.UNIQUE);
            var seen = new HashMap<String, List<String>>();
            for (FlowFile member : family.subList(4, 7)) {
                common.add(member);
                unique.add(member);
                member.layers()
                        .toMap()
                        .forEach((name, value) -> seen.computeIfAbsent(name, first -> new ArrayList<>())
                                .add(value));
            }

            var expected = new HashMap<String, String>();
            seen.forEach((name, all) ->
                    expected.compute(name, (key, none) -> Set.copyOf(all).size() == 1 ? all.getFirst() : null));
            assertThat(unique.toMap()).isEqualTo(expected);
            expected.keySet().removeIf(name -> seen.get(name).size() < 3);
            assertThat(common.toMap()).isEqualTo(expected);
        }
    }
}
