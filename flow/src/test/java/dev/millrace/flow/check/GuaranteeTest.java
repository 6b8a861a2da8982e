package dev.millrace.flow.check;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.Samples.errors;
import static dev.millrace.flow.Samples.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.GroupPlan;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuaranteeTest {
    private static final ProcessorSpec READ = ProcessorSpec.of("Read", "Consume");
    private static final ProcessorSpec STRICT_READ = READ.with("Commit Offsets", "false");
    private static final ProcessorSpec WRITE =
            ProcessorSpec.of("Write", "Publish").terminating("success");
    private static final Connection LINK = Connection.of("Read", "Write", "success");
    private static final Group STANDARD = Group.of("Pay", READ, WRITE, LINK);
    private static final Group STATELESS = STANDARD.stateless();

    private static Group withBranch(Group group, ProcessorSpec step) {
        return group.with(step.terminating("success"), Connection.of("Read", step.id(), "success"));
    }

    private static List<String> guarantees(Group root) {
        return Guarantee.of(PLANNER.plan(Flow.of(root))).stream()
                .map(Guarantee::toString)
                .toList();
    }

    private static GroupPlan.Stateless transaction(Group root) {
        return PLANNER.plan(Flow.of(root)).groups().getFirst().stateless();
    }

    @Test
    void joinsEverySinkThatCanAlsoInInnerGroups() {
        Group inner = Group.of(
                "Inner",
                Port.input("in"),
                ProcessorSpec.of("Dead letters", "Publish").terminating("success"),
                Connection.of("in", "Dead letters"));
        Group root = withBranch(STATELESS, ProcessorSpec.of("Shape", "Pass"))
                .with(STRICT_READ, inner, Connection.of("Read", "in", "success"));

        assertThat(transaction(root))
                .isEqualTo(
                        new GroupPlan.Stateless(Duration.ofMinutes(1), "Read", List.of("Write", "Dead letters"), null));
        assertThat(guarantees(root)).containsExactly("Pay / Read: exactly once");
    }

    @Test
    void isAtLeastOnceWithoutAStatelessGroupOrASinkThatCanJoin() {
        assertThat(guarantees(STANDARD)).containsExactly("Pay / Read: at least once (it is not in a stateless group)");
        assertThat(guarantees(STATELESS.with(ProcessorSpec.of("Write", "Store").terminating("success"))))
                .containsExactly(
                        "Pay / Read: at least once (no step in the group can store its position with the output)");
    }

    @Test
    void hasNoTransactionWithASecondOrigin() {
        Group twoSources = STATELESS.with(ProcessorSpec.of("Other", "Consume").terminating("success"));
        Group withPort = STATELESS.with(Port.input("in"), Connection.of("in", "Write"));

        assertThat(transaction(twoSources).transactionSource()).isNull();
        assertThat(guarantees(withPort))
                .containsExactly(
                        "Pay / Read: at least once (Pay / in also brings data into the group)",
                        "Pay / in: at least once (an input port cannot take part in a transaction)");
        assertThat(transaction(twoSources.with(
                                ProcessorSpec.of("Other", "Consume").with(Option.STATE, "DISABLED")))
                        .transactionSinks())
                .containsExactly("Write");
    }

    @Test
    void namesEffectsOutsideTheTransaction() {
        Group root = withBranch(
                withBranch(STATELESS, ProcessorSpec.of("Notify", "Post")), ProcessorSpec.of("Archive", "Store"));

        assertThat(Guarantee.of(PLANNER.plan(Flow.of(root))))
                .containsExactly(new Guarantee(
                        "Read",
                        "Pay / Read",
                        Guarantee.Level.AT_LEAST_ONCE,
                        List.of(
                                "Pay / Notify acts outside the transaction, and can repeat",
                                "Pay / Archive acts outside the transaction, and can repeat"),
                        List.of("Pay / Write")));
    }

    @Test
    void namesAPortThatLeadsOn() {
        Group inner = STATELESS.with(Port.output("out"), Connection.of("Write", "out", "success"));
        Group root = Group.of(
                "Flow",
                inner,
                ProcessorSpec.of("Later", "Publish").terminating("success"),
                Connection.of("out", "Later"));

        assertThat(guarantees(inner)).containsExactly("Pay / Read: exactly once");
        assertThat(guarantees(root))
                .containsExactly(
                        "Flow / Pay / Read: at least once (what leaves by the port Flow / Pay / out can repeat)");
    }

    @Test
    void namesABalancedConnectionUnlessAStatelessGroupKeepsItLocal() {
        Connection balanced = LINK.with(Connection.BALANCING, "ROUND_ROBIN");

        assertThat(guarantees(STATELESS.with(balanced))).containsExactly("Pay / Read: exactly once");
        assertThat(guarantees(STANDARD.with(balanced)))
                .singleElement()
                .asString()
                .endsWith("in a cluster, what is balanced to Pay / Write can repeat on another node)");
    }

    @Test
    void isBestEffortWhereDataCanBeLost() {
        assertThat(guarantees(STATELESS.with(READ.with("Lossy", "true"), LINK.with(Connection.EXPIRY, "1 min"))))
                .containsExactly(
                        "Pay / Read: best effort (Pay / Read can lose data: it acknowledges on receipt; FlowFiles expire between Pay / Read and Pay / Write)");
    }

    @Test
    void refusesASourceThatNeedsATransactionAndCannotHaveOne() {
        assertThat(errors(STANDARD.with(STRICT_READ)))
                .containsExactly(
                        "Pay / Read (Consume), property \"Commit Offsets\": this leaves acknowledging to a transaction, and there can be none:"
                                + " it is not in a stateless group. Make it the only source of a stateless group whose sinks can join it, or change this setting.");
        assertThat(errors(STATELESS.with(STRICT_READ, WRITE.with("Cluster", "west"))))
                .singleElement()
                .asString()
                .contains("none: Pay / Write cannot join the transaction: it writes to another cluster. Make");
    }

    @Test
    void warnsWhenOnlySomeSinksCanJoin() {
        Group root = withBranch(
                STATELESS.with(STRICT_READ),
                ProcessorSpec.of("Mirror", "Publish").with("Cluster", "west"));

        assertThat(transaction(root).transactionSinks()).containsExactly("Write");
        assertThat(warnings(Flow.of(root)))
                .singleElement()
                .asString()
                .contains("not exactly once: Pay / Mirror cannot join");
    }

    @Test
    void doesNotBlameTheSourceForABrokenSink() {
        assertThat(errors(STATELESS.with(STRICT_READ, ProcessorSpec.of("Write", "Publsh"))))
                .singleElement()
                .asString()
                .contains("Did you mean \"Publish\"?");
    }
}
