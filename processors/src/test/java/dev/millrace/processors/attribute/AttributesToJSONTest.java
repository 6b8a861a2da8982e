package dev.millrace.processors.attribute;

import static dev.millrace.processors.Checks.reasonOf;
import static dev.millrace.processors.Checks.resultOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.ProcessorAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttributesToJSONTest {
    private static final FlowFile INPUT = textFile("x", "a", "1", "zeta", "é\"\n", "j", " {\"x\": [1, 2.50]} ");

    private static ProcessorAssert toContent() {
        return assertThatProcessor(AttributesToJSON.class).with("Destination", "flowfile-content");
    }

    @Test
    void writesTheListedAttributesInNifisOrder() {
        assertThatProcessor(AttributesToJSON.class)
                .with("Attributes List", "a, missing ,zeta")
                .given(INPUT)
                .sendsExactly(to(
                        "success",
                        INPUT.with("JSONAttributes", "{\"missing\":\"\",\"zeta\":\"é\\\"\\n\",\"a\":\"1\"}")));
    }

    @Test
    void nestsAndIndents() {
        var step = toContent()
                .with("Attributes List", "missing")
                .with("attributes-to-json-regex", "j")
                .with("Null Value", "true")
                .with("JSON Handling Strategy", "NESTED")
                .with("Pretty Print", "true");

        step.given(INPUT)
                .sendsExactly(to(
                        "success",
                        INPUT.with("mime.type", "application/json")
                                .withContent(Content.of(
                                        "{\n  \"missing\" : null,\n  \"j\" : {\n    \"x\" : [ 1, 2.50 ]\n  }\n}"))));
    }

    @Test
    void takesAllAttributesWithOrWithoutTheCoreOnes() {
        assertThat(resultOf(toContent(), flowFile("a", "1"))).contains("\"a\":\"1\"", "\"uuid\":", "\"path\":\"./\"");
        assertThat(resultOf(toContent().with("Include Core Attributes", "false"), flowFile("a", "1")))
                .isEqualTo("{\"a\":\"1\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[INFO]", "{\"a\":1},\"admin\":{}"})
    void failsAValueThatOnlyLooksLikeJson(String value) {
        assertThat(reasonOf(toContent().with("JSON Handling Strategy", "NESTED"), flowFile("j", value)))
                .startsWith("The attribute \"j\" cannot be nested: line 1");
    }
}
