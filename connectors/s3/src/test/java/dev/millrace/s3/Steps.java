package dev.millrace.s3;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Output;
import dev.millrace.api.Step;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.util.Random;

/** Sets steps up for a server on this machine, with test credentials. */
final class Steps {
    static final String KEY = "test-key";
    static final String SECRET = "test-secret";

    private Steps() {}

    static ProcessorAssert at(String endpoint, Class<? extends Step> type, String bucket) {
        return assertThatProcessor(type)
                .with("Bucket", bucket)
                .with("Endpoint Override URL", endpoint)
                .withService(
                        "AWS Credentials Provider Service",
                        AWSCredentialsProviderControllerService.class,
                        "Access Key ID",
                        KEY,
                        "Secret Access Key",
                        SECRET);
    }

    static ProcessorSpec spec(String endpoint, Class<? extends Step> type, String bucket) {
        return ProcessorSpec.of("Step", type.getSimpleName())
                .with("Bucket", bucket)
                .with("Endpoint Override URL", endpoint)
                .with("Access Key ID", KEY)
                .with("Secret Access Key", SECRET)
                .with(ProcessorSpec.YIELD, "10 millis");
    }

    /** The step between the ports "in" and "out". */
    static TestFlow between(ProcessorSpec step) {
        return TestFlow.of(Group.of(
                "Test",
                Port.input("in"),
                step.terminating("failure"),
                Port.output("out"),
                Connection.of("in", "Step"),
                Connection.of("Step", "out", "success")));
    }

    static TestFlow from(ProcessorSpec source) {
        return TestFlow.of(Group.of("Test", source, Port.output("out"), Connection.of("Step", "out", "success")));
    }

    static String reason(Outcome outcome) {
        return requireNonNull(outcome.only("failure").attribute(Output.FAILURE_REASON));
    }

    static byte[] noise(int size) {
        var bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
