package dev.millrace.processors.attribute;

import static dev.millrace.processors.attribute.UpdateAttribute.MATCHED_RULE;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.flowFile;
import static dev.millrace.testkit.ProcessorAssert.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdateAttributeTest {
    private static final String RULES = """
            <criteria>
              <flowFilePolicy>%s</flowFilePolicy>
              <rules>
                <actions><attribute>band</attribute><id>1</id><value>high</value></actions>
                <actions><attribute>review</attribute><id>2</id><value>${total:divide(100)}</value></actions>
                <conditions><expression>${total:gt(500)}</expression><id>3</id></conditions>
                <id>4</id>
                <name>large</name>
              </rules>
              <rules>
                <actions><attribute>band</attribute><id>5</id><value>back</value></actions>
                <conditions><expression>${kind:equals('refund')}</expression><id>6</id></conditions>
                <conditions><expression>${total:gt(0)}</expression><id>7</id></conditions>
                <id>8</id>
                <name>refund</name>
              </rules>
            </criteria>""";

    private final FlowFile both = flowFile("kind", "refund", "total", "900");
    private final FlowFile neither = flowFile("kind", "refund", "total", "0");

    private static ProcessorAssert update() {
        return assertThatProcessor(UpdateAttribute.class);
    }

    @Test
    void computesEveryValueFromTheFileAsItArrived() {
        update().with("a", "${b}")
                .with("b", "${a}")
                .with("blank", "")
                .with("uuid", "mine")
                .given(flowFile("a", "1", "b", "2"))
                .sendsExactly(to("success", flowFile("a", "2", "b", "1", "blank", "")));
    }

    @Test
    void deletesOnlyWhatArrived() {
        update().with("Delete Attributes Expression", "${doomed}")
                .with("tmp.old", "set again")
                .with("tmp.new", "${tmp.old}")
                .given(flowFile("doomed", "tmp.*|path", "tmp.old", "1"))
                .sendsExactly(to(
                        "success",
                        flowFile("doomed", "tmp.*|path", "tmp.new", "1").with("path", null)));
    }

    @Test
    void remembersValuesInState() {
        ProcessorAssert summing = update().with("Store State", "Store state locally")
                .with("Stateful Variables Initial Value", "0")
                .with("sum", "${getStateValue('sum'):plus(${n})}")
                .with("seen", "[${sum}]")
                .given(flowFile("n", "5"), flowFile("n", "7"));
        summing.sendsExactly(to(
                "success",
                flowFile("n", "5", "sum", "5", "seen", "[]"),
                flowFile("n", "7", "sum", "12", "seen", "[]")));
        assertThat(summing.run().state()).containsEntry("sum", "12");
    }

    @Test
    void needsAnInitialValueForState() {
        update().with("Store State", "Store state locally").isRefused("Stateful Variables Initial Value", "required");
    }

    @Test
    void numbersFilesInOrder() {
        update().with("n", "${nextInt()}")
                .given(flowFile(), flowFile())
                .sendsExactly(to("success", flowFile("n", "0"), flowFile("n", "1")));
    }

    @Test
    void sendsACopyForEachRuleThatHolds() {
        update().withAnnotationData(RULES.formatted("USE_CLONE"))
                .with("band", "low")
                .given(both, neither)
                .sendsExactly(to(
                        "success",
                        both.with(Map.of("band", "high", "review", "9", MATCHED_RULE, "large")),
                        both.with(Map.of("band", "back", MATCHED_RULE, "refund")),
                        neither.with("band", "low")));
    }

    @Test
    void appliesAllRulesToTheOriginal() {
        update().withAnnotationData(RULES.formatted("USE_ORIGINAL"))
                .with("band", "low")
                .given(both)
                .sendsExactly(to("success", both.with(Map.of("band", "back", "review", "9", MATCHED_RULE, "refund"))));
    }

    @Test
    void refusesFaultyRules() {
        String rules = RULES.formatted("USE_CLONE");
        update().withAnnotationData(rules.replace("gt(500)", "gte(500)"))
                .isRefused("Advanced", "in the rule \"large\", there is no function \"gte\"");
        update().withAnnotationData(rules.replace("500", "#{limit}"))
                .isRefused("in the rule \"large\"", "parameter \"limit\"");
        update().withAnnotationData(rules.replace("<value>back</value>", "")).isRefused("<actions> has no <value>");
        update().withAnnotationData(rules.substring(0, 40)).isRefused("the XML cannot be read at line 2");
        update().withAnnotationData(RULES.formatted("BOTH")).isRefused("neither USE_CLONE nor USE_ORIGINAL");
    }

    @Test
    void resolvesNoEntities(@TempDir Path folder) throws IOException {
        Path policy = Files.writeString(folder.resolve("policy"), "USE_CLONE");
        String doctype = "<!DOCTYPE criteria [<!ENTITY policy SYSTEM '" + policy.toUri() + "'>]>";
        update().withAnnotationData(doctype + RULES.formatted("&policy;")).isRefused("DOCTYPE is disallowed");
    }

    @Test
    void holdsBackOnlyTheFileWhoseExpressionFails() {
        Outcome outcome = update().with("year", "${day:toDate('yyyy-MM-dd'):format('yyyy')}")
                .given(flowFile("day", "soon"), flowFile("day", "2024-05-06"))
                .run();
        assertThat(outcome.only("success").attribute("year")).isEqualTo("2024");
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().toString())
                .contains("cannot set \"year\"", "\"soon\" is not a date of the form");
    }
}
