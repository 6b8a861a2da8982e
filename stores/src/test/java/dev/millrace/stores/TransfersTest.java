package dev.millrace.stores;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.engine.Bulletin;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class TransfersTest {
    /** Writes to the log. The attribute {@code outages} says how often the store is away, and {@code refusal} what it says. */
    public static final class PutInLog extends PutStep {
        private final Map<String, Integer> tries = new HashMap<>();
        private @Nullable Context context;

        @Override
        public void start(Context started) {
            context = started;
        }

        @Override
        protected Written put(FlowFile file) throws IOException {
            String name = file.toString();
            String outages = file.attribute("outages");
            if (outages != null && tries.merge(name, 1, Integer::sum) <= Integer.parseInt(outages))
                throw new OutageException("The store is away.");
            String refusal = file.attribute("refusal");
            if (refusal != null) throw new StoreException(StoreException.Kind.DENIED, refusal, null);
            if (name.isEmpty()) throw new BadDataException("It has no name.");
            if (name.equals("known")) return Written.passedOver(file, Route.SUCCESS);
            requireNonNull(context).log(Severity.INFO, name);
            return Written.at("log://" + name, file);
        }
    }

    private static final List<String> NAMES =
            IntStream.range(0, 200).mapToObj(Integer::toString).toList();

    @Test
    void aRefusalOrBadDataDoesNotEndTheBatch() {
        Outcome outcome = assertThatProcessor(PutInLog.class)
                .given(flowFile("filename", "a", "refusal", "No."), flowFile("filename", ""), flowFile("filename", "b"))
                .run();

        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute(Output.FAILURE_REASON))
                .containsExactly("No.", "It has no name.");
        assertThat(outcome.only("success")).hasToString("b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOutageInMidBatchKeepsTheOrderAndRepeatsNothing(boolean stateless) {
        try (var flow = flow(stateless ? group().stateless() : group())) {
            // In the middle of a call, at the start of one, and at the very end.
            flow.feed("in", filesWithOutagesAt("3", "67", "199")).start().finish();

            assertThat(flow.logs()).extracting(Bulletin::message).isEqualTo(NAMES);
            assertThat(flow.at("out")).extracting(FlowFile::toString).isEqualTo(NAMES);
            assertThat(flow.bulletins()).isNotEmpty().allMatch(text -> text.contains("The store is away."));
        }
    }

    @Test
    void tasksSideBySideRepeatNothingEither() {
        try (var flow = flow(group().with(put().with(Option.CONCURRENT_TASKS, "4")))) {
            flow.feed("in", filesWithOutagesAt("3")).start().finish();

            assertThat(flow.logs()).extracting(Bulletin::message).containsExactlyInAnyOrderElementsOf(NAMES);
            assertThat(flow.at("out")).hasSameSizeAs(NAMES);
        }
    }

    @Test
    void aStatelessRunWaitsNoLongerThanItsTimeOut() {
        try (var flow = flow(group().stateless().with(Group.TIMEOUT, "200 millis"))) {
            flow.feed("in", flowFile("filename", "a"), flowFile("filename", "b", "outages", "1000000"))
                    .start();
            flow.await("the time is up", () -> flow.bulletins().toString().contains("Stateless Flow Timeout"));

            assertThat(flow.at("out")).isEmpty();
        }
    }

    @Test
    void provenanceHasOnlyWhatWasWritten() {
        try (var flow = flow(group())) {
            flow.feed("in", flowFile("filename", "known"), flowFile("filename", "new"))
                    .start()
                    .finish();

            assertThat(flow.at("out")).hasSize(2);
            assertThat(flow.provenance().toString()).contains("log://new").doesNotContain("log://known");
        }
    }

    private static List<FlowFile> filesWithOutagesAt(String... names) {
        return NAMES.stream()
                .map(name ->
                        flowFile("filename", name, "outages", List.of(names).contains(name) ? "2" : "0"))
                .toList();
    }

    private static ProcessorSpec put() {
        return ProcessorSpec.of("Put", "PutInLog")
                .with(ProcessorSpec.YIELD, "5 millis")
                .terminating("failure");
    }

    private static Group group() {
        return Group.of(
                "Test",
                Port.input("in"),
                put(),
                Port.output("out"),
                Connection.of("in", "Put"),
                Connection.of("Put", "out", "success"));
    }

    private static TestFlow flow(Group root) {
        return TestFlow.of(root).withComponents(PutInLog.class);
    }
}
