package dev.millrace.processors;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.util.List;

/** Short forms for tests of steps that send one FlowFile to {@code success} or {@code failure}. */
public final class Checks {
    private Checks() {}

    public static FlowFile bytesFile(byte[] content, String... attributes) {
        return Samples.flowFile(attributes).withContent(Content.of(content));
    }

    /** The content that the input comes out with. */
    public static String resultOf(ProcessorAssert step, FlowFile input) {
        return Samples.text(step.given(input).run().only("success"));
    }

    /** Why the input fails, which it must do unchanged and with nothing else sent. */
    public static String reasonOf(ProcessorAssert step, FlowFile input) {
        Outcome outcome = step.given(input).run();
        FlowFile failed = outcome.only("failure");
        assertThat(outcome.sent().values().stream().flatMap(List::stream)).hasSize(1);
        assertThat(Samples.bytes(failed).toArray())
                .isEqualTo(Samples.bytes(input).toArray());
        return requireNonNull(failed.attribute(Output.FAILURE_REASON));
    }
}
