package dev.millrace.flow.check;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.Samples.errors;
import static dev.millrace.flow.Samples.node;
import static dev.millrace.flow.Samples.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Scheduling;
import dev.millrace.flow.schedule.Schedule;
import dev.millrace.flow.schedule.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static final ProcessorSpec READ = ProcessorSpec.of("Read", "Consume");
    private static final ProcessorSpec WRITE =
            ProcessorSpec.of("Write", "Store").terminating("success");
    private static final Connection LINK = Connection.of("Read", "Write", "success");
    private static final Group FLOW = Group.of("Flow", READ, WRITE, LINK);

    private static Plan plan(Group root) {
        return PLANNER.plan(Flow.of(root));
    }

    @Test
    void plansDefaultsAsNifiHasThem() {
        Plan plan = plan(FLOW);

        assertThat(node(plan, "Write").scheduling()).isEqualTo(Scheduling.DEFAULT);
        assertThat(node(plan, "Write").terminated()).containsExactly(Route.SUCCESS);
        assertThat(node(plan, "Write").path()).isEqualTo("Flow / Write");
        assertThat(plan.connections())
                .containsExactly(new ConnectionPlan(
                        LINK.id(),
                        "Read",
                        "Write",
                        Set.of(Route.SUCCESS),
                        10_000,
                        1 << 30,
                        Duration.ZERO,
                        List.of(),
                        null));
        assertThat(plan.groups())
                .containsExactly(
                        new GroupPlan("Flow", "Flow", null, GroupPlan.Admission.UNBOUNDED, false, null, false));
    }

    @Test
    void plansSchedulingAndQueues() {
        Plan plan = plan(FLOW.with(
                WRITE.retrying("success")
                        .with(ProcessorSpec.RUN_SCHEDULE, "2 sec")
                        .with(Option.CONCURRENT_TASKS, "4")
                        .with(ProcessorSpec.PENALTY, "1 min")
                        .with(ProcessorSpec.YIELD, "5 sec")
                        .with(Option.BULLETIN_LEVEL, "NONE")
                        .with(ProcessorSpec.RETRY_COUNT, "3")
                        .with(ProcessorSpec.BACKOFF, "YIELD_PROCESSOR")
                        .with(ProcessorSpec.MAX_BACKOFF, "1 hour")
                        .with(ProcessorSpec.EXECUTION, "PRIMARY"),
                LINK.with(Connection.MAX_COUNT, "0")
                        .with(Connection.MAX_SIZE, "1 KB")
                        .with(Connection.EXPIRY, "5 min")
                        .with(Connection.BALANCING, "ROUND_ROBIN")
                        .prioritizedBy(
                                "org.apache.nifi.prioritizer.PriorityAttributePrioritizer",
                                "NewestFlowFileFirstPrioritizer")));

        var retry = new Scheduling.Retry(Set.of(Route.SUCCESS), 3, true, Duration.ofHours(1));
        assertThat(node(plan, "Write").scheduling())
                .isEqualTo(new Scheduling(
                        new Timing(
                                List.of(Schedule.every(Duration.ofSeconds(2))),
                                Timing.Overlap.ALLOW,
                                Timing.Missed.SKIP),
                        true,
                        4,
                        Duration.ofMinutes(1),
                        Duration.ofSeconds(5),
                        null,
                        retry));
        assertThat(plan.connections())
                .containsExactly(new ConnectionPlan(
                        LINK.id(),
                        "Read",
                        "Write",
                        Set.of(Route.SUCCESS),
                        0,
                        1024,
                        Duration.ofMinutes(5),
                        List.of(ConnectionPlan.Prioritizer.PRIORITY_ATTRIBUTE, ConnectionPlan.Prioritizer.NEWEST_FIRST),
                        new ConnectionPlan.Balance(
                                "Flow", Connection.Balancing.ROUND_ROBIN, "", Connection.Compression.DO_NOT_COMPRESS)));
    }

    @Test
    void refusesAFlowWithAllOfItsProblemsAtOnce() {
        Group broken = FLOW.with(
                READ.with(ProcessorSpec.STRATEGY, "CRON_DRIVEN").with(ProcessorSpec.RUN_SCHEDULE, "0 * * * *"),
                ProcessorSpec.of("Write", "com.example.Stroe"),
                LINK.with(Connection.MAX_COUNT, "-1").prioritizedBy("FirstInFirstOutPrioritiser"),
                new RemoteGroup(Header.named("Other site"), "", List.of()));

        assertThatThrownBy(() -> plan(broken))
                .isInstanceOf(InvalidFlowException.class)
                .hasMessage("""
                The flow has 5 problems.

                Flow / Write (Stroe): Millrace has no component "com.example.Stroe". Did you mean "Store"?

                Flow / Other site (remote process group): Millrace does not support site-to-site. Pass the data through Kafka or HTTP instead.

                Flow, connection from "Read" to "Write", property "Back Pressure Object Threshold": "-1" is too small. The least is 0.

                Flow, connection from "Read" to "Write": there is no prioritizer "FirstInFirstOutPrioritiser". Did you mean "FirstInFirstOutPrioritizer"?

                Flow / Read (Consume), property "Run Schedule": "0 * * * *" is not a cron expression: it has 5 fields. Write second, minute, hour, day, month and weekday, such as 0 30 8 ? * MON-FRI.""");
    }

    @Test
    void refusesRelationshipsThatLeadNowhere() {
        assertThat(errors(FLOW.with(ProcessorSpec.of("Write", "Query"))))
                .containsExactly(
                        "Flow / Write (Query): the relationships \"failure\", \"success\" lead nowhere. Connect them, or auto-terminate them.");
    }

    @Test
    void letsAConnectionWinOverAutoTermination() {
        assertThat(node(plan(FLOW.with(READ.terminating("success", "long gone"))), "Read")
                        .terminated())
                .isEmpty();
    }

    @Test
    void refusesAConnectionWithNoKnownRelationshipAndWarnsOfAStaleOne() {
        assertThat(errors(FLOW.with(Connection.of("Read", "Write", "sucess"))))
                .containsExactly(
                        "Flow, connection from \"Read\" to \"Write\": \"Read\" has no relationship \"sucess\". Did you mean \"success\"?");
        assertThat(warnings(Flow.of(FLOW.with(Connection.of("Read", "Write", "success", "retry")))))
                .singleElement()
                .asString()
                .endsWith("has no relationship \"retry\". Use one of \"success\".");
    }

    @Test
    void refusesEndsThatAreUnknownOrOutOfReach() {
        Group inner = Group.of(
                "Inner", Port.output("out"), ProcessorSpec.of("Deep", "Pass").with(Option.STATE, "DISABLED"));

        assertThat(errors(FLOW.with(
                        inner,
                        Connection.of("Read", "Wirte", "success"),
                        Connection.of("Read", "out", "success"),
                        Connection.of("Deep", "Write", "success"))))
                .satisfiesExactly(
                        typo -> assertThat(typo)
                                .contains("cannot end at \"Wirte\"")
                                .endsWith("Did you mean \"Write\"?"),
                        port -> assertThat(port).endsWith("cannot end at \"out\": that port faces the other way."),
                        deep -> assertThat(deep)
                                .contains(
                                        "cannot start at \"Deep\": neither this group nor the ports of those inside it"));
    }

    @Test
    void requiresOrForbidsInputByShape() {
        assertThat(errors(Group.of("Flow", WRITE, Connection.of("Write", "Write", "success"))))
                .singleElement()
                .asString()
                .contains("it needs input, but no connection leads to it.");
        assertThat(errors(FLOW.with(Connection.of("Write", "Read", "success"))))
                .containsExactly(
                        "Flow / Read (Consume): it takes no input, but a connection leads to it. Remove that connection.");

        ProcessorSpec both = ProcessorSpec.of("Write", "Query").terminating("success", "failure");
        assertThat(errors(Group.of("Flow", both))).isEmpty();
        assertThat(errors(FLOW.with(both))).isEmpty();
    }

    @Test
    void refusesAServiceAsAProcessorAndARepeatedId() {
        assertThat(errors(Group.of("Flow", ProcessorSpec.of("A", "Cache"), Funnel.of("A"))))
                .containsExactly(
                        "Flow / A (Cache): Cache is not a processor.",
                        "Flow / A (id A): something else in the group has this id. Change one of them.");
    }

    @Test
    void doesNotCheckADisabledProcessor() {
        Plan plan = plan(FLOW.with(ProcessorSpec.of("Write", "com.example.Mystery")
                .with(Option.STATE, "DISABLED")
                .with(ProcessorSpec.STRATEGY, "CRON_DRIVEN")));

        assertThat(node(plan, "Write").enabled()).isFalse();
        assertThat(node(plan, "Write").step()).isNull();
        assertThat(plan.connections()).hasSize(1);
    }

    @Test
    void letsOnlyTheRootsPortsEndOpen() {
        Group through = Group.of("Inner", Port.input("in"), Port.output("out"), Connection.of("in", "out"));

        assertThat(PLANNER.review(Flow.of(through)).problems()).isEmpty();
        assertThat(errors(FLOW.with(through, Connection.of("Read", "in", "success"))))
                .containsExactly(
                        "Flow / Inner / out (output port): no connection leaves it, so FlowFiles would be stuck. Connect it, or remove it.");
    }

    @Test
    void warnsOfADeadEndFunnelAndAnUnusedPort() {
        Flow flow =
                Flow.of(FLOW.with(Funnel.of("hold"), Connection.of("Write", "hold", "success"), Port.output("spare")));

        assertThat(errors(flow)).isEmpty();
        assertThat(warnings(flow))
                .containsExactly(
                        "Flow / hold (funnel): no connection leaves it, so FlowFiles will wait in front of it.",
                        "Flow / spare (output port): no connection leads to it, so nothing will pass through.");
    }

    @Test
    void appliesBatchOutputOnlyWithBoundedConcurrency() {
        Group batched = FLOW.with(Group.OUTBOUND, "BATCH_OUTPUT");
        GroupPlan bounded = plan(batched.with(Group.CONCURRENCY, "SINGLE_BATCH_PER_NODE"))
                .groups()
                .getFirst();

        assertThat(plan(batched).groups().getFirst().batchOutput()).isFalse();
        assertThat(bounded.batchOutput()).isTrue();
        assertThat(bounded.admission()).isEqualTo(GroupPlan.Admission.ONE_BATCH);
    }

    @Test
    void marksOnlyTheOutermostStatelessGroupAndRefusesAStandardOneInside() {
        Group outer =
                Group.of("Outer", Group.of("Inner").stateless()).stateless().with(Group.TIMEOUT, "5 sec");

        assertThat(plan(Group.of("Flow", outer)).groups())
                .extracting(GroupPlan::stateless)
                .containsExactly(null, new GroupPlan.Stateless(Duration.ofSeconds(5), null, List.of(), null), null);
        assertThat(errors(outer.with(Group.of("Inner").with(Group.ENGINE, "STANDARD"))))
                .singleElement()
                .asString()
                .contains("it is STANDARD, but the group is inside the stateless group Outer.");
    }

    @Test
    void disablesAllOfADisabledStatelessGroup() {
        assertThat(plan(FLOW.stateless().with(Option.STATE, "DISABLED")).nodes())
                .extracting(NodePlan::enabled)
                .containsExactly(false, false);
    }

    @Test
    void hasFailurePortsOnlyInStatelessGroups() {
        Group inner = Group.of("Inner", READ, Port.failure("fail"), Connection.of("Read", "fail", "success"));

        assertThat(node(plan(inner), "fail").kind()).isEqualTo(NodePlan.Kind.OUTPUT_PORT);
        assertThat(node(plan(Group.of("Flow", inner.stateless())), "fail").kind())
                .isEqualTo(NodePlan.Kind.FAILURE_PORT);
        assertThat(errors(Group.of("Flow", inner.stateless().with(Port.input("in")))))
                .singleElement()
                .asString()
                .contains("fail (output port): no connection leaves it");
    }

    @Test
    void qualifiesIdsThatTwoGroupsShare() {
        Plan plan = plan(Group.of("Flow", Group.of("East", READ, WRITE, LINK), Group.of("West", READ, WRITE, LINK)));

        assertThat(plan.connections())
                .extracting(link -> link.fromId() + " " + link.toId())
                .containsExactly("East/Read East/Write", "West/Read West/Write");
        assertThat(plan.connections()).extracting(ConnectionPlan::id).doesNotHaveDuplicates();
    }
}
