package dev.millrace.processors.json;

import static dev.millrace.processors.Checks.reasonOf;
import static dev.millrace.processors.Checks.resultOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.testkit.ProcessorAssert;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FlattenJsonTest {
    private static final String NESTED = json("{'a':{'b':1.10,'c':[{'d':{'e':null}}],'p':[1],'o':{}}}");

    private static String json(String withApostrophes) {
        return withApostrophes.replace('\'', '"');
    }

    private static ProcessorAssert flatten(String mode) {
        return assertThatProcessor(FlattenJson.class).with("Flatten Mode", mode);
    }

    private static ProcessorAssert unflatten(String mode) {
        return flatten(mode).with("flatten-json-return-type", "unflatten");
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments("normal", NESTED, "{'a.b':1.10,'a.c[0].d.e':null,'a.p[0]':1,'a.o':{}}"),
                arguments("keep arrays", NESTED, "{'a.b':1.10,'a.c':[{'d.e':null}],'a.p':[1],'a.o':{}}"),
                arguments("dot notation", NESTED, "{'a.b':1.10,'a.c.0.d.e':null,'a.p.0':1,'a.o':{}}"),
                arguments("keep primitive arrays", NESTED, "{'a.b':1.10,'a.c[0].d.e':null,'a.p':[1],'a.o':{}}"),
                arguments("normal", "{'a.b':{'':{'c':1}}}", "{'[\\'a.b\\'][\\'\\'].c':1}"),
                arguments("normal", "[{'é':'a/b'},2]", "{'[0].\\u00E9':'a\\/b','[1]':2}"),
                arguments("dot notation", "{'a':{'p[usd]':1}}", "{'a.p[usd]':1}"),
                arguments("normal", "5", "5"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void flattensAndRestores(String mode, String nested, String flat) {
        assertThat(resultOf(flatten(mode), textFile(json(nested)))).isEqualTo(json(flat));
        assertThat(resultOf(unflatten(mode), textFile(json(flat)))).isEqualTo(json(nested));
    }

    @Test
    void takesItsSeparatorFromAnAttribute() {
        var step = flatten("normal").with("Separator", "${s}").with("Pretty Print JSON", "true");

        assertThat(resultOf(step, textFile(json("{'a':{'b':1}}"), "s", "_"))).isEqualTo("{\n  \"a_b\" : 1\n}");
    }

    @Test
    void failsWhereAValueWouldBeLost() {
        assertThat(reasonOf(
                        flatten("normal").with("Ignore Reserved Characters", "true"),
                        textFile(json("{'a.b':1,'a':{'b':2}}"))))
                .startsWith("Two values would have the key \"a.b\"");
        assertThat(reasonOf(unflatten("normal"), textFile(json("{'a.b':2,'a':1}"))))
                .startsWith("The key \"a\" leads to a place");
    }

    @Test
    void failsKeysThatWouldFillTheHeapOrTheStack() {
        assertThat(reasonOf(unflatten("normal"), textFile(json("{'a[999999999]':1}"))))
                .contains("is far beyond");
        assertThat(reasonOf(unflatten("normal"), textFile(json("{'" + "a.".repeat(100_000) + "':1}"))))
                .contains("more than 500 deep");
    }

    @Test
    void failsWhatIsNotJson() {
        assertThat(reasonOf(flatten("normal"), textFile(""))).startsWith("The content is empty");
        assertThat(reasonOf(flatten("normal"), textFile("{\"a\":"))).contains("the JSON ends too soon");
    }
}
