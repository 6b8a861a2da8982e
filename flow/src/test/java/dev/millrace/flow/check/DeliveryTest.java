package dev.millrace.flow.check;

import static dev.millrace.flow.Samples.CATALOG;
import static dev.millrace.flow.Samples.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private static final ProcessorSpec WRITE =
            ProcessorSpec.of("Write", "Publish").terminating("success");
    private static final Group PAY = Group.of(
                    "Pay", ProcessorSpec.of("Read", "Consume"), WRITE, Connection.of("Read", "Write", "success"))
            .stateless();

    record Count() implements Samples.Passing {
        @Override
        public boolean keepsState() {
            return true;
        }
    }

    private static Group withBranch(Group group, String name, String type) {
        return group.with(ProcessorSpec.of(name, type).terminating("success"), Connection.of("Read", name, "success"));
    }

    private static List<String> paths(Group root) {
        Review review = new Planner(CATALOG.with(Count.class), Clock.systemUTC()).review(Flow.of(root));
        return Delivery.of(review.draft()).stream()
                .map(path -> path.to() + " " + path.level() + (path.provisional() ? "? " : " ") + path.limits())
                .toList();
    }

    @Test
    void judgesEachEndByItsOwnWay() {
        Group root = withBranch(withBranch(withBranch(PAY, "Copy", "Publish"), "Notify", "Post"), "Late", "Publish")
                .with(Connection.of("Read", "Late", "success").with(Connection.EXPIRY, "1 min"));
        assertThat(paths(root))
                .containsExactly(
                        "[Pay / Write, Pay / Copy] exactly once []",
                        "[Pay / Notify] at least once [Pay / Notify acts outside the transaction, and can repeat]",
                        "[Pay / Late] best effort [FlowFiles expire between Pay / Read and Pay / Late]");
    }

    @Test
    void namesStateOnlyWhereItIsKept() {
        Group root = withBranch(PAY, "Tally", "Count").with(Connection.of("Tally", "Write", "success"));
        assertThat(paths(root))
                .containsExactly(
                        "[Pay / Write] exactly once [Pay / Tally keeps its state outside the transaction, so a crash can set that back]");
    }

    @Test
    void saysWhatItCanOfAFlowWithErrors() {
        assertThat(paths(withBranch(PAY, "Upload", "PutMoon")))
                .containsExactly("[Pay / Write] exactly once []", "[Pay / Upload] at least once? []");
    }

    @Test
    void coversAnInputPortOfTheRoot() {
        Group root = Group.of("Pay", Port.input("in"), WRITE, Connection.of("in", "Write"));
        assertThat(paths(root))
                .containsExactly("[Pay / Write] at least once [an input port cannot take part in a transaction]");
    }

    @Test
    void findsTheServicesThatAMissingComponentLacksToo() {
        Group root = Group.of(
                "Pay",
                ProcessorSpec.of("Upload", "a.b.PutMoon").with("Login", "Keys"),
                ServiceSpec.of("Keys", "MoonKeys"),
                ServiceSpec.of("Unused", "Other"));
        assertThat(PLANNER.review(Flow.of(root)).missing()).containsExactly("MoonKeys", "PutMoon");
    }
}
