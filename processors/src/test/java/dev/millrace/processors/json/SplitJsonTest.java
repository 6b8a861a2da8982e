package dev.millrace.processors.json;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.api.Output;
import dev.millrace.processors.StoredContent;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SplitJsonTest {
    private static ProcessorAssert split(String path) {
        return assertThatProcessor(SplitJson.class).with("JsonPath Expression", path);
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments(
                        "$",
                        "[{\"a\": [1, 2]}, \"é\\n\", 1.10, true, null]",
                        List.of("{\"a\":[1,2]}", "é\n", "1.10", "true", "")),
                arguments(
                        "$.*",
                        "\uFEFF{\"a\":12345678901234567.89,\"b\":[\"\\u00e9\\/ \\\"\"]}\r\n",
                        List.of("12345678901234567.89", "[\"é/ \\\"\"]")),
                arguments("$.a.b[*]", "{\"x\":[0],\"a\":{\"b\":[1,2]}}", List.of("1", "2")),
                arguments("$.a", "{\"a\":1,\"a\":[2]}", List.of("2")),
                arguments("$.a.*", "{\"a\":null}", List.of()),
                arguments("$", "[]", List.of()),
                arguments("$..id", "[{\"id\":1.50},{\"x\":{\"id\":\"b\"}}]", List.of("1.50", "b")),
                arguments("$[?(@.n > 1)]", "[{\"n\":1},{\"n\":2}]", List.of("{\"n\":2}")));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void splits(String path, String json, List<String> expected) {
        Outcome outcome = split(path).given(textFile(json)).run();

        assertThat(outcome.texts("split")).isEqualTo(expected);
        assertThat(outcome.only("original").attribute("fragment.count")).isEqualTo(String.valueOf(expected.size()));
    }

    @Test
    void numbersTheSplitsFromZero() {
        Outcome outcome = split("$")
                .with("Null Value Representation", "the string 'null'")
                .given(textFile("[1,null]", "filename", "a.json"))
                .run();

        assertThat(outcome.texts("split")).containsExactly("1", "null");
        assertThat(outcome.at("split").getLast().attributes())
                .containsEntry("fragment.index", "1")
                .containsEntry("fragment.count", "2")
                .containsEntry("segment.original.filename", "a.json")
                .containsEntry("fragment.identifier", outcome.only("original").attribute("fragment.identifier"));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("$", "", "The content is empty"),
                arguments("$", "[1,2", "line 1, column 5: the JSON ends too soon"),
                arguments("$.a", "{\"a\":[1],\n\"b\":x}", "line 2, column 5: this is not valid JSON"),
                arguments("$", "[1]\n[2]", "line 2, column 1: a second JSON value starts here"),
                arguments("$..a", "[1]\n[2]", "a second JSON value starts here"),
                arguments("$.a.*", "{\"b\":1}", "The JSON has nothing at $.a.*"),
                arguments("$.a", "{\"a\":{}}", "$.a is not an array. Select one, or write $.a.*"),
                arguments("$", "[\"" + "x".repeat(21) + "\"]", "the string here has 21 characters"),
                arguments("$", "[".repeat(5000), "nesting depth"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void failsWithoutSendingAnySplit(String path, String json, String reason) {
        Outcome outcome = split(path)
                .with("Max String Length", "20 B")
                .given(textFile(json))
                .run();

        assertThat(outcome.at("split")).isEmpty();
        assertThat(outcome.only("failure").attribute(Output.FAILURE_REASON)).contains(reason);
    }

    @Test
    void refusesABadPath() {
        split("$[").isRefused("\"$[\" is not a JSONPath");
    }

    @Test
    void aStoredDocumentGivesTheSameElementsWhereverItsWindowsEnd() throws IOException {
        var random = new Random(7);
        List<String> tokens = List.of("-12345.678e10", "false", "\"\\u00e9日本😀\"", "{\"a\" : [null, 1]}");
        var elements = new ArrayList<String>();
        for (int i = 0; i < 40_000; i++) elements.add(tokens.get(random.nextInt(tokens.size())));
        elements.add("\"" + "x".repeat(600_000) + "\"");
        String array = "[" + String.join(", ", elements) + "]";

        for (int shift = 0; shift < 20; shift++) {
            var document = StoredContent.of(" ".repeat(shift) + "{\"before\":" + array + ",\"it\":" + array + "}");
            var found = new ArrayList<String>();
            ArrayPath.parse("$.it").split(document, Long.MAX_VALUE, (json, source) -> found.add(json.text()));
            assertThat(found).isEqualTo(elements);
        }
    }
}
