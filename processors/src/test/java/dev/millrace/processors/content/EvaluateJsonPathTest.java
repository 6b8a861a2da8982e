package dev.millrace.processors.content;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.expression.json.JsonPaths;
import dev.millrace.records.json.JsonSelector;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EvaluateJsonPathTest {
    private static ProcessorAssert toAttributes() {
        return assertThatProcessor(EvaluateJsonPath.class).with("Destination", "flowfile-attribute");
    }

    private static List<String> reasons(Outcome outcome) {
        return outcome.at("failure").stream()
                .map(file -> file.attribute(Output.FAILURE_REASON))
                .toList();
    }

    @Test
    void setsAttributesWithEveryDigit() {
        FlowFile file =
                textFile("\uFEFF{\"n\": \"Zo\\u00eb 😀\", \"p\": [1.10, 12345678901234567890123, 1e3], \"x\": null}");

        toAttributes()
                .with("name", "$.n")
                .with("price", "$.p[0]")
                .with("big", "$['p'][1]")
                .with("last", "$.p[-1]")
                .with("count", "$.p.length()")
                .with("null", "$.x")
                .with("absent", "$.n.deeper")
                .given(file)
                .sendsExactly(to(
                        "matched",
                        file.with(Map.of(
                                "name",
                                "Zoë 😀",
                                "price",
                                "1.10",
                                "big",
                                "12345678901234567890123",
                                "last",
                                "1e3",
                                "count",
                                "3",
                                "null",
                                "",
                                "absent",
                                ""))));
    }

    @Test
    void replacesTheContentOrSaysUnmatched() {
        FlowFile other = textFile("{}");

        assertThatProcessor(EvaluateJsonPath.class)
                .with("Null Value Representation", "the string 'null'")
                .with("part", "$.a")
                .given(
                        textFile("{\"a\": {\"b\" : [1.0, \"é\"]}}"),
                        textFile("{\"a\":\"text\"}"),
                        textFile("{\"a\":null}"),
                        other)
                .sendsExactly(
                        to("matched", textFile("{\"b\":[1.0,\"é\"]}"), textFile("text"), textFile("null")),
                        to("unmatched", other));
    }

    @Test
    void skipsOrWarnsOfAMissingPath() {
        FlowFile file = textFile("{}", "filename", "f", "kept", "before");

        toAttributes()
                .with("Path Not Found Behavior", "skip")
                .with("kept", "$.a")
                .with("unset", "$.b")
                .given(file)
                .sendsExactly(to("matched", file));
        assertThat(toAttributes()
                        .with("Path Not Found Behavior", "warn")
                        .with("a", "$.a")
                        .given(file)
                        .run()
                        .bulletins())
                .singleElement()
                .asString()
                .contains("f has nothing at $.a");
    }

    @Test
    void saysWhyItFails() {
        Outcome outcome = toAttributes()
                .with("Max String Length", "5 B")
                .with("a", "$.a")
                .given(
                        textFile(""),
                        textFile("null"),
                        textFile("{\"a\":1,\n\"b\":"),
                        textFile("{\"a\":1}}"),
                        textFile("{\"a\":[]}"))
                .given(
                        textFile("{\"long key\":\"123456\"}"),
                        flowFile().withContent(Content.of("{\"a\":\"é\"}".getBytes(ISO_8859_1))))
                .run();

        assertThat(reasons(outcome))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("empty"),
                        reason -> assertThat(reason).contains("only null"),
                        reason -> assertThat(reason).contains("line 2, column 5", "ends too soon"),
                        reason -> assertThat(reason).contains("column 8", "not valid JSON"),
                        reason -> assertThat(reason).contains("$.a gives an array, not a single value"),
                        reason -> assertThat(reason).contains("column 13", "Max String Length"),
                        reason -> assertThat(reason).contains("UTF-8"));
    }

    @Test
    void readsTheFirstOfSeveralValuesUnlessTheOthersWouldBeLost() {
        FlowFile lines = textFile("{\"a\":[1]}\n{\"a\":[2]}\n");

        toAttributes()
                .with("plain", "$.a[0]")
                .with("last", "$.a[-1]")
                .given(lines)
                .sendsExactly(to("matched", lines.with(Map.of("plain", "1", "last", "1"))));
        assertThat(reasons(assertThatProcessor(EvaluateJsonPath.class)
                        .with("a", "$.a")
                        .given(lines)
                        .run()))
                .singleElement()
                .asString()
                .startsWith("line 2, column 1: a second JSON value starts here");
    }

    @Test
    void refusesBadSettings() {
        toAttributes().with("a", "$.a[x]").given().isRefused("\"$.a[x]\" is not a JSONPath");
        assertThatProcessor(EvaluateJsonPath.class).given().isRefused("exactly one JSONPath, but there are 0");
    }

    @Test
    void plainPathsAgreeWithJayway() throws IOException {
        var random = new Random(11);
        var steps = List.of(".a", ".b", ".é-1", "['a']", ".['b']", "['x y.z']", "[0]", "[1]", ".[2]", ".0");
        var rules = new JsonSelection.Rules(false, true, "(null)", Long.MAX_VALUE);
        int found = 0;
        for (int round = 0; round < 300; round++) {
            var plain = new ArrayList<JsonSelector>();
            var general = new ArrayList<JsonSelector>();
            for (int i = 0; i < 12; i++) {
                var path = new StringBuilder("$");
                for (int depth = random.nextInt(4); depth > 0; depth--) path.append(pick(random, steps));
                plain.add(JsonSelector.parse(path.toString()));
                general.add(new JsonSelector.General(path.toString(), JsonPaths.compile(path.toString())));
            }
            assertThat(plain).hasOnlyElementsOfType(JsonSelector.Plain.class);
            var scanning = new JsonSelection(plain, rules).newReader();
            var jayway = new JsonSelection(general, rules).newReader();
            for (int i = 0; i < 10; i++) {
                String json = container(random, 3);
                String[] results = scanning.read(Content.of(json));
                assertThat(results).as("%s of %s", plain, json).isEqualTo(jayway.read(Content.of(json)));
                found += (int) Arrays.stream(results).filter(Objects::nonNull).count();
            }
        }
        assertThat(found).isGreaterThan(10_000);
    }

    @Test
    void damagedJsonIsRefusedUnlessJaywayTakesItToo() throws IOException {
        var random = new Random(5);
        var rules = new JsonSelection.Rules(false, false, "", Long.MAX_VALUE);
        var reader = new JsonSelection(List.of(JsonSelector.parse("$.a[1].b"), JsonSelector.parse("$[0].a")), rules)
                .newReader();
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] json = container(random, 3).getBytes(UTF_8);
            json[random.nextInt(json.length)] = (byte) "{}[]\",:\\ 0e-é".charAt(random.nextInt(13));
            try {
                reader.read(Content.of(json));
            } catch (BadDataException e) {
                refused++;
                continue;
            }
            assertThat(JsonPaths.parse(new ByteArrayInputStream(json))).isNotNull();
        }
        assertThat(refused).isBetween(1000, 1999);
    }

    private static String container(Random random, int depth) {
        var keys = List.of("a", "b", "\\u0061", "é-1", "x y.z", "0", "ab", "\\\"a");
        var scalars = List.of(
                "null", "true", "-0", "1.50", "1E+400", "\"\"", "\"\\n\\u00e9\\/\"", "\"😀\"", "98765432109876543210");
        boolean isObject = random.nextBoolean();
        var parts = new ArrayList<String>();
        for (int i = random.nextInt(6); i > 0; i--) {
            String value = depth > 0 && random.nextBoolean() ? container(random, depth - 1) : pick(random, scalars);
            parts.add((isObject ? "\"" + pick(random, keys) + "\"" + pick(random, List.of(":", " : ")) : "") + value);
        }
        return (isObject ? "{%s}" : "[%s]").formatted(String.join(pick(random, List.of(",", " ,\n")), parts));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
