package dev.millrace.processors.attribute;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.flowFile;
import static dev.millrace.testkit.ProcessorAssert.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.ProcessorAssert;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GenerateFlowFileTest {
    private static ProcessorAssert generate() {
        return assertThatProcessor(GenerateFlowFile.class).polledOnce();
    }

    @Test
    void makesOneEmptyFileByDefault() {
        generate().sendsExactly(to("success", flowFile()));
    }

    @Test
    void evaluatesTextAndAttributesOncePerBatch() {
        FlowFile expected = flowFile("n", "1", "mime.type", "text/plain")
                .withContent(Content.of("café 0".getBytes(StandardCharsets.ISO_8859_1)));
        generate()
                .with("generate-ff-custom-text", "café ${nextInt()}")
                .with("Character Set", "ISO-8859-1")
                .with("Mime Type", "text/plain")
                .with("Batch Size", "2")
                .with("n", "${nextInt()}")
                .sendsExactly(to("success", expected, expected));
    }

    @Test
    void repeatsRandomTextUnlessItMustBeUnique() {
        ProcessorAssert random = generate().with("File Size", "100 KB").with("Batch Size", "2");
        assertThat(Set.copyOf(random.run().texts("success")))
                .singleElement()
                .asString()
                .matches("[A-Za-z0-9 \n]{102400}");
        assertThat(Set.copyOf(random.with("Unique FlowFiles", "true").run().texts("success")))
                .hasSize(2);
    }

    @Test
    void makesContentLargerThanItsMemory() {
        FlowFile file = generate()
                .with("File Size", "5 MB")
                .with("Data Format", "Binary")
                .withMemoryBudget(1 << 20)
                .run()
                .only("success");
        assertThat(file.content().size()).isEqualTo(5 << 20);
    }

    @Test
    void refusesTextThatItCouldNotWrite() {
        generate()
                .with("Custom Text", "x")
                .with("Unique FlowFiles", "true")
                .isRefused("Custom Text", "Unique FlowFiles false");
        generate()
                .with("Custom Text", "€")
                .with("Character Set", "US-ASCII")
                .isRefused("characters that US-ASCII lacks");
    }
}
