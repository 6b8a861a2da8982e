package dev.millrace.flow.lint;

import static dev.millrace.flow.Samples.CATALOG;
import static dev.millrace.flow.Samples.PLANNER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LintTest {
    private static final ProcessorSpec LIST = step("ListS3").with(ProcessorSpec.EXECUTION, "PRIMARY");
    private static final ProcessorSpec KAFKA = step("ConsumeKafkaRecord_2_6");

    private static ProcessorSpec step(String type) {
        return ProcessorSpec.of(type, type);
    }

    private static Connection link(String from, String to) {
        return Connection.of(from, to, "success");
    }

    private static Connection balanced(String from, String to) {
        return link(from, to).with(Connection.BALANCING, "ROUND_ROBIN");
    }

    private static Group chain(ProcessorSpec... steps) {
        Group group = Group.of("Flow", steps);
        for (int i = 1; i < steps.length; i++) group = group.with(link(steps[i - 1].id(), steps[i].id()));
        return group;
    }

    private static List<Finding> lint(Flow flow) {
        return Lint.of(flow, PLANNER.inspect(flow), CATALOG);
    }

    private static List<String> rules(Group root) {
        return lint(Flow.of(root)).stream().map(finding -> finding.rule().id()).toList();
    }

    @Test
    void wantsAListingBalancedOnceBeforeTheFetch() {
        Group plain = chain(LIST, step("FetchS3Object"), step("PutHDFS"));
        Connection early = balanced("ListS3", "FetchS3Object");
        Connection late = balanced("FetchS3Object", "PutHDFS");
        assertThat(rules(plain.with(early))).isEmpty();
        assertThat(rules(plain.with(late))).containsExactly("balance-after-fetch");
        assertThat(rules(plain.with(early, late))).containsExactly("balance-repeated");
        assertThat(rules(plain.with(early.with(Connection.COMPRESSION, "COMPRESS_ATTRIBUTES_ONLY"))))
                .containsExactly("balance-compressed");
    }

    @Test
    void seesThroughFunnelsAndAllowsBalancingByAttribute() {
        Group root = Group.of(
                "Flow",
                step("ConsumeJMS"),
                Funnel.of("f"),
                step("PutHDFS"),
                link("ConsumeJMS", "f"),
                balanced("f", "PutHDFS"));
        assertThat(rules(root)).containsExactly("balance-after-queue");
        assertThat(rules(root.with(link("f", "PutHDFS").with(Connection.BALANCING, "PARTITION_BY_ATTRIBUTE"))))
                .isEmpty();
    }

    @Test
    void wantsOnlySharedListingsOnThePrimaryNode() {
        assertThat(lint(Flow.of(chain(step("ListS3")))))
                .singleElement()
                .hasToString(
                        "Flow / ListS3 (ListS3): it runs on all nodes. In a cluster, each node would list the same things and repeat the work."
                                + " Set Execution to PRIMARY. [listing-on-all-nodes]");
        assertThat(rules(chain(step("ListFile").with("Input Directory Location", "Remote"))))
                .containsExactly("listing-on-all-nodes");
        assertThat(rules(Group.of(
                        "Flow",
                        step("ListFile"),
                        step("ListenHTTP"),
                        step("ListS3").with(Option.STATE, "DISABLED"))))
                .isEmpty();
    }

    @Test
    void findsAFlowFilePerMessage() {
        assertThat(rules(chain(step("ConsumeKafka_2_6")))).containsExactly("flowfile-per-message");
        assertThat(rules(Group.of("Flow", KAFKA, step("ConsumeKafka_2_6").with("message-demarcator", "\n"))))
                .isEmpty();
    }

    @Test
    void findsFailuresThatAreDropped() {
        ProcessorSpec publish = step("PublishKafka").terminating("success", "failure");
        assertThat(rules(chain(publish))).containsExactly("failure-terminated");
        assertThat(rules(chain(publish.with("Failure Strategy", "Rollback")))).isEmpty();
        assertThat(rules(chain(publish).with(Connection.of("PublishKafka", "PublishKafka", "failure"))))
                .isEmpty();
    }

    @Test
    void findsATriggerThatCanPileUp() {
        ProcessorSpec trigger = step("GenerateFlowFile").with(ProcessorSpec.RUN_SCHEDULE, "1 sec");
        Group root = chain(trigger, step("ExecuteSQL").with("SQL Query", "select 1"));
        assertThat(rules(root)).containsExactly("trigger-pile-up");
        assertThat(rules(root.with(trigger.with(ProcessorSpec.RUN_SCHEDULE, "1 hour"))))
                .isEmpty();
        assertThat(rules(root.with(link("GenerateFlowFile", "ExecuteSQL").with(Connection.MAX_COUNT, "1"))))
                .isEmpty();
    }

    @Test
    void findsSqlThatOutsideDataCanRewrite() {
        Function<String, List<String>> afterHttp = sql -> rules(chain(
                step("ListenHTTP"),
                step("UpdateAttribute").with("table", "orders"),
                step("ExecuteSQL").with("SQL select query", sql)));
        assertThat(afterHttp.apply("select * from t where a = 'x' and id = ${id}"))
                .containsExactly("dynamic-sql");
        assertThat(afterHttp.apply("select * from ${table} where a = '${a:replace('x','')}' and id = ${id:toNumber()}"))
                .isEmpty();
        assertThat(rules(chain(step("ListenHTTP"), step("PutSQL")))).containsExactly("dynamic-sql");
        assertThat(rules(chain(
                        KAFKA,
                        step("ReplaceText").with("Replacement Value", "delete from t where a = '${a}'"),
                        step("PutSQL"))))
                .containsExactly("dynamic-sql");
        assertThat(rules(chain(KAFKA, step("ConvertJSONToSQL"), step("PutSQL"))))
                .isEmpty();
    }

    @Test
    void findsSecretsAndNeverQuotesThem() {
        Group root = Group.of(
                "Flow",
                ServiceSpec.of("A", "Database").with("Password", "hunter2"),
                ServiceSpec.of("B", "Database").with("Password", "#{login}").with("URL", "jdbc:x://me:hunter2@db/x"),
                step("EvaluateJsonPath").with("token", "$.token"),
                step("InvokeHTTP")
                        .with("Authorization", "Bearer hunter2")
                        .with("Kafka Key", "k")
                        .with("api_key", "${key}"));
        Flow flow = Flow.of(
                root, ParameterContext.of("P", Parameter.of("login", "hunter2"), Parameter.secret("token", null)));
        assertThat(lint(flow))
                .hasSize(4)
                .allSatisfy(finding -> assertThat(finding.toString())
                        .endsWith("[plain-secret]")
                        .doesNotContain("hunter2"));
    }
}
