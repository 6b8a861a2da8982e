package dev.millrace.processors.json;

import static dev.millrace.processors.Checks.reasonOf;
import static dev.millrace.processors.Checks.resultOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import io.joltcommunity.jolt.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JoltTransformJSONTest {
    /** A transform of a user's own. */
    public static final class Wrap implements Transform {
        @Override
        public Object transform(Object input) {
            return List.of(input);
        }
    }

    private static FlowFile jsonFile(String withApostrophes, String... attributes) {
        return textFile(withApostrophes.replace('\'', '"'), attributes);
    }

    private static ProcessorAssert jolt(String operation, String spec) {
        return assertThatProcessor(JoltTransformJSON.class)
                .with("jolt-transform", "jolt-transform-" + operation)
                .with("jolt-spec", spec.replace('\'', '"'));
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments(
                        "shift",
                        "{'a':'x.y','*':'&'}",
                        "{'a':1.10,'é':[12345678901234567.89,1e400,-0,98765432109876543210]}",
                        "{'x':{'y':1.10},'é':[12345678901234567.89,1e400,-0,98765432109876543210]}"),
                arguments(
                        "shift",
                        "{'v':'@(1,id)'}",
                        "{'id':1780000000000000001,'v':true}",
                        "{'1780000000000000001':true}"),
                arguments("shift", "{'none':'x'}", "{}", "null"),
                arguments("default", "{'b':0.10}", "\uFEFF{'a':null} // said so", "{'a':null,'b':0.10}"),
                arguments("remove", "/* drop\n it */ {'a':''}", "{'a':1,'b':'//'}", "{'b':'//'}"),
                arguments("card", "{'a':'MANY'}", "{'a':1}", "{'a':[1]}"),
                arguments("sort", "ignored", "{'b':1,'a':2}", "{'a':2,'b':1}"),
                arguments(
                        "modify-overwrite",
                        "{'a':'=abs','b':'=toInteger'}",
                        "{'a':-1.50,'b':'7','c':2.50}",
                        "{'a':1.5,'b':7,'c':2.50}"),
                arguments("modify-default", "{'a':1}", "{'a':null}", "{'a':1}"),
                arguments("modify-define", "{'a':1}", "{'a':null}", "{'a':null}"),
                arguments(
                        "chain",
                        "[{'operation':'shift','spec':{'a':'b'}},{'operation':'modify-overwrite','spec':{'b':'=toUpper'}}]",
                        "{'a':'é'}",
                        "{'b':'É'}"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void transforms(String operation, String spec, String json, String expected) {
        FlowFile result = jolt(operation, spec).given(jsonFile(json)).run().only("success");

        assertThat(Samples.text(result)).isEqualTo(expected.replace('\'', '"'));
        assertThat(result.attribute("mime.type")).isEqualTo("application/json");
    }

    @Test
    void anAttributeStaysInsideItsString() {
        Outcome outcome = jolt("default", "{'to':'${to}'}")
                .given(jsonFile("{}", "to", "a\",\"admin\":\"yes"), jsonFile("{}", "to", "said \\\"so\\\""))
                .run();

        assertThat(outcome.texts("success"))
                .containsExactly("{\"to\":\"a\\\",\\\"admin\\\":\\\"yes\"}", "{\"to\":\"said \\\"so\\\"\"}");
    }

    @Test
    void oneFilesValuesNeverReachTheNext() {
        Outcome outcome = jolt(
                        "chain",
                        "[{'operation':'modify-default-beta','spec':{'o':{}}},"
                                + "{'operation':'modify-default-beta','spec':{'o':{'id':'@(2,id)'}}}]")
                .given(jsonFile("{'id':1}"), jsonFile("{'id':2}"))
                .run();

        assertThat(outcome.texts("success"))
                .containsExactly("{\"id\":1,\"o\":{\"id\":1}}", "{\"id\":2,\"o\":{\"id\":2}}");
    }

    @Test
    void readsTheSpecificationFromAFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.json"), "{\"a\":\"b\"}");

        assertThat(resultOf(jolt("shift", folder + "/a.json"), jsonFile("{'a':1}")))
                .isEqualTo("{\"b\":1}");
        assertThat(reasonOf(jolt("shift", folder + "/${f}"), jsonFile("{}", "f", "b.json")))
                .contains("cannot be read as the file");
        assertThat(reasonOf(jolt("shift", folder + "/${f}"), jsonFile("{}", "f", "../a.json")))
                .contains("an attribute brings in \"..\"");
    }

    @Test
    void transformsLinesOrAnAttribute() {
        assertThat(resultOf(
                        jolt("shift", "{'a':'b'}").with("JSON Source", "JSON_LINES"),
                        jsonFile("{'a':1}\r\n \n{'a':2}")))
                .isEqualTo("{\"b\":1}\n{\"b\":2}\n");
        FlowFile input = textFile("x", "j", "{\"a\":\"é\"}");
        jolt("shift", "{'a':'b'}")
                .with("JSON Source", "ATTRIBUTE")
                .with("JSON Source Attribute", "j")
                .with("Pretty Print", "true")
                .with("Retain Unicode Escape Sequences", "true")
                .given(input)
                .sendsExactly(to("success", input.with("j", "{\n  \"b\" : \"\\u00E9\"\n}")));
    }

    @Test
    void runsACustomClass(@TempDir Path modules) {
        var step = jolt("custom", "{}")
                .with("Custom Transformation Class Name", Wrap.class.getName())
                .with("Custom Module Directory", modules.toString());

        assertThat(resultOf(step, jsonFile("1"))).isEqualTo("[1]");
    }

    @Test
    void failsWhatIsNotOneDocument() {
        assertThat(reasonOf(jolt("sort", ""), jsonFile("{}\n{}"))).contains("line 2, column 1: a second JSON value");
        assertThat(reasonOf(jolt("sort", "").with("JSON Source", "JSON_LINES"), jsonFile("{}\n{")))
                .startsWith("In the document on line 2");
    }

    @Test
    void refusesABadSpecification() {
        jolt("shift", "{'a':").isRefused("Jolt Specification", "the JSON ends too soon");
        jolt("chain", "[{'operation':'shfit','spec':{}}]").isRefused("could not find transform class:shfit");
        jolt("shift", "{'a':5}").isRefused("Invalid Shiftr spec");
        assertThatProcessor(JoltTransformJSON.class).isRefused("Every transform but Sort needs one");
    }
}
