package dev.millrace.flow.yaml;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.Samples.errors;
import static dev.millrace.flow.Samples.warnings;
import static dev.millrace.flow.yaml.Yamls.SHOP;
import static dev.millrace.flow.yaml.Yamls.read;
import static dev.millrace.flow.yaml.Yamls.step;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Route;
import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.read.FlowReader;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReaderTest {
    private static List<String> queues(Flow flow) {
        return PLANNER.plan(flow).connections().stream()
                .map(each -> each.id() + " "
                        + each.routes().stream().map(Route::name).toList())
                .toList();
    }

    @Test
    void readsAFlowThatCanBePlanned() {
        Flow flow = read(SHOP);

        assertThat(PLANNER.review(flow).problems()).isEmpty();
        assertThat(queues(flow)).containsExactly("Read -> Greet [success]", "Greet -> Write [success]");
        assertThat(step(flow, "Greet").header().position()).isEqualTo(new Position(0, 200));
    }

    @Test
    void givesThePlannerTheLinesOfStepsPropertiesAndRoutes() {
        Flow flow = read(SHOP.replace("Lossy: false", "Losy: false")
                .replace("1 sec", "soon")
                .replace("success: Write", "success: Wirte"));

        assertThat(errors(flow))
                .satisfiesExactly(
                        option -> assertThat(option)
                                .startsWith("flow.yaml:12: Shop / Read (Consume), property \"Run Schedule\""),
                        property -> assertThat(property)
                                .startsWith("flow.yaml:15: ")
                                .endsWith("Did you mean \"Lossy\"?"),
                        route -> assertThat(route).startsWith("flow.yaml:27: ").endsWith("Did you mean \"Write\"?"),
                        target -> assertThat(target).startsWith("flow.yaml:29: Shop / Write (Store): it needs input"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00123",
                "no",
                "1e3",
                "1.10",
                "0x1F",
                "12:30",
                "2030-01-01",
                "True",
                "${a:b('c')}",
                "/data/#{x}",
                "a#b",
                "😀"
            })
    void keepsAScalarAsItIsWritten(String text) {
        Flow flow = read("comments: 😀\nsteps:\n  A:\n    Greet:\n      x: " + text + " # a comment\n");

        assertThat(step(flow, "A").configuration().properties().get("x").text()).isEqualTo(text);
    }

    @Test
    void joinsAChainOfStepsPortsAndGroups() {
        Flow flow = read("""
                chain: [in, First, Inner, Last, out]
                inputs: [in]
                outputs: [out]
                steps:
                  First: {Pass: }
                  Last: {type: Pass}
                groups:
                  Inner:
                    inputs: {in: {to: out}}
                    outputs: [out]
                """);

        assertThat(queues(flow))
                .containsExactlyInAnyOrder(
                        "in -> First []",
                        "First -> Inner/in [success]",
                        "Inner/in -> out []",
                        "Inner/out -> Last []",
                        "Last -> out [success]");
    }

    @Test
    void dropsNothingThatTheFileDoesNotTerminate() {
        assertThat(errors(read("steps: {A: {Consume: }, B: {Query: }}\nchain: [A, B]")))
                .containsExactly(
                        "flow.yaml:1: flow / B (Query): the relationships \"failure\", \"success\" lead nowhere. Connect them, or auto-terminate them.");
    }

    @Test
    void warnsOfARetryThatCannotHappen() {
        assertThat(warnings(read("steps: {A: {Consume: , terminate: success, retry: sucess}}")))
                .containsExactly(
                        "flow.yaml:1: flow / A (Consume): it retries \"sucess\", but has no such relationship. Did you mean \"success\"?");
    }

    @Test
    void sharesAQueueBetweenRoutesToOnePlaceUnlessOneHasAnId() {
        String flow = """
                steps:
                  A:
                    Query:
                    routes:
                      success: B
                      failure: %s
                  B: {Store: , terminate: [success]}
                """;

        assertThat(queues(read(flow.formatted("B")))).containsExactly("A -> B [success, failure]");
        assertThat(queues(read(flow.formatted("{step: B, id: slow, FlowFile Expiration: 1 min}"))))
                .containsExactly("A -> B [success]", "slow [failure]");
        assertThatThrownBy(() -> read(flow.formatted("{step: B, FlowFile Expiration: 1 min}")))
                .hasMessage(
                        "flow.yaml:6: this would share the queue \"A -> B\" with the connection on line 5, which is set up "
                                + "differently. Give both the same settings, or give one an \"id\" of its own.");
    }

    @Test
    void keepsQueuesStateAndPlaceAcrossARenameThatGivesTheOldKeyAsItsId() {
        Flow renamed = read(SHOP.replace("  Write:\n", "  Archive:\n    id: Write\n")
                .replace("success: Write", "success: Archive"));

        assertThat(queues(renamed)).isEqualTo(queues(read(SHOP)));
        assertThat(step(renamed, "Write").name()).isEqualTo("Archive");
        assertThat(step(renamed, "Write").header().position()).isEqualTo(new Position(0, 400));
    }

    @Test
    void givesIdsThatDoNotDependOnOtherGroups() {
        Flow flow = read("""
                steps:
                  A: {Consume: , terminate: success}
                groups:
                  New name:
                    id: Old name
                    steps:
                      A: {Consume: , terminate: success}
                      Moved: {id: /Elsewhere/B, Consume: , terminate: success}
                """);

        assertThat(PLANNER.plan(flow).nodes())
                .extracting(NodePlan::id)
                .containsExactly("A", "Old name/A", "Elsewhere/B");
    }

    @Test
    void findsTheNearestServiceByNameAndTakesOneInline() {
        Flow flow = read("""
                name: Shop
                services:
                  Pool: {Database: {URL: outer}}
                steps:
                  Pool:
                    Select:
                      Pool:
                        Database: {URL: inline, Fallback: Pool}
                groups:
                  Inner:
                    services:
                      Pool: {Database: {URL: inner}}
                    steps:
                      A: {Select: {Pool: Pool}}
                """);

        assertThat(PLANNER.plan(flow).services())
                .extracting(each -> each.path() + ": "
                        + ((Samples.Database) each.service()).settings().url())
                .containsExactly("Shop / Pool: outer", "Shop / Pool / Pool: inline", "Shop / Inner / Pool: inner");
    }

    @Test
    void expandsAliasesAndMerges() {
        Flow flow = read("""
                steps:
                  A: {Greet: &common {x: 1, y: 2}}
                  B: {Greet: {y: 3, <<: *common}}
                """);

        assertThat(step(flow, "B").configuration().properties().values())
                .extracting(PropertyValue::text)
                .containsExactly("3", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAFileWithAByteOrderMarkAndWindowsLineEndsWhateverItsName(String charset) {
        byte[] saved = ("\uFEFF" + SHOP.replace("\n", "\r\n")).getBytes(Charset.forName(charset));

        assertThat(FlowReader.read("shop", saved)).isEqualTo(FlowReader.read("shop", SHOP.getBytes(UTF_8)));
    }
}
