package dev.millrace.gcs;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeleteGCSObjectTest extends WithStandIn {
    @Test
    void succeedsWhetherOrNotTheObjectIsThere() throws IOException {
        logs.put("a", "1");
        logs.put("b", "1");
        FlowFile there = flowFile("filename", "a");
        FlowFile gone = flowFile("filename", "c");
        step(DeleteGCSObject.class).given(there, gone).sendsExactly(ProcessorAssert.to("success", there, gone));
        assertThat(logs.names()).containsExactly("b");
    }

    @Test
    void sparesANewerGeneration() throws IOException {
        String old = logs.put("a", "old").field("generation");
        logs.put("a", "new");
        step(DeleteGCSObject.class)
                .with("Generation", old)
                .given(flowFile("filename", "a"))
                .run()
                .only("success");
        assertThat(logs.get("a").text()).isEqualTo("new");
    }

    @Test
    void deletesNothingIfTheGenerationsAttributeIsMissing() throws IOException {
        logs.put("a", "1");
        Outcome outcome = step(DeleteGCSObject.class)
                .with("Generation", "${gcs.generation}")
                .given(flowFile("filename", "a"))
                .run();
        assertThat(reason(outcome)).contains("is not a whole number");
        assertThat(logs.names()).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".."})
    void failsAKeyThatWouldAddressTheBucket(String key) {
        assertThat(reason(step(DeleteGCSObject.class)
                        .with("Key", "${key}")
                        .given(flowFile("key", key))
                        .run()))
                .contains("\"Key\" is ${key}, and \"" + key + "\" cannot be an object's name.");
    }

    @Test
    void failsWhatIsRefused() {
        gcs.cause(refusing(403, "retentionPolicyNotMet", "The object is under a retention policy."));
        assertThat(reason(step(DeleteGCSObject.class)
                        .given(flowFile("filename", "a"))
                        .run()))
                .contains(
                        "Cannot delete gs://logs/a: Cloud Storage answered 403, The object is under a retention policy.");
    }
}
