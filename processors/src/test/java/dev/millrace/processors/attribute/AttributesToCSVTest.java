package dev.millrace.processors.attribute;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AttributesToCSVTest {
    private static final FlowFile INPUT =
            textFile("x", "filename", "f", "a", "é\"\n", "c,d", "p,q", "list", "a, missing");

    private static ProcessorAssert withoutCore() {
        return assertThatProcessor(AttributesToCSV.class)
                .with("include-core-attributes", "false")
                .with("Include Schema", "true")
                .given(INPUT);
    }

    @Test
    void quotesNamesAndValuesWhereItMust() {
        withoutCore()
                .with("Attribute List", "\"c,d\",a,missing,filename")
                .with("Destination", "flowfile-content")
                .sendsExactly(to(
                        "success",
                        INPUT.with("mime.type", "text/csv")
                                .withContent(Content.of("\"c,d\",a,missing,filename\n\"p,q\",\"é\"\"\n\",,f"))));
    }

    @Test
    void takesTheListFromAnAttributeAndAddsThoseThatMatch() {
        withoutCore()
                .with("Attribute List", "${list}")
                .with("Attributes Regular Expression", "c.*|path")
                .with("Null Value", "true")
                .sendsExactly(to(
                        "success",
                        INPUT.with(Map.of("CSVSchema", "a,missing,\"c,d\"", "CSVData", "\"é\"\"\n\",null,\"p,q\""))));
    }

    @Test
    void addsTheCoreAttributesLast() {
        Outcome outcome = withoutCore()
                .with("include-core-attributes", "true")
                .with("Attribute List", "a")
                .run();

        assertThat(outcome.only("success").attribute("CSVSchema")).isEqualTo("a,path,filename,uuid");
    }
}
