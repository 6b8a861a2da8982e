package dev.millrace.flow.check;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.Samples.errors;
import static dev.millrace.flow.Samples.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ServicePlan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ServicesTest {
    private static ProcessorSpec select(String name, String pool) {
        return ProcessorSpec.of(name, "Select").with("Pool", pool);
    }

    private static ServiceSpec database(String id, String name) {
        var header = new Header(id, name, "", null, Map.of(), Location.NOWHERE);
        return new ServiceSpec(header, Configuration.of("Database"), Options.DEFAULTS).with("URL", "jdbc:" + id);
    }

    private static String urlOf(Plan plan, String processor) {
        var select = (Samples.Select) node(plan, processor).step();
        return ((Samples.Database) select.settings().pool()).settings().url();
    }

    @Test
    void findsAServiceByIdOrByTheNearestOfItsName() {
        Group inner = Group.of("Inner", database("2", "Shop"), select("By id", "1"), select("By name", "Shop"));
        Plan plan = PLANNER.plan(Flow.of(Group.of("Flow", database("1", "Shop"), inner)));

        assertThat(urlOf(plan, "By id")).isEqualTo("jdbc:1");
        assertThat(urlOf(plan, "By name")).isEqualTo("jdbc:2");
    }

    @Test
    void makesThoseInUseOnceEachAfterWhatTheyUse() {
        Plan plan = PLANNER.plan(Flow.of(Group.of(
                "Flow",
                database("1", "Main").with("Fallback", "Spare"),
                database("2", "Spare"),
                ServiceSpec.of("Unused", "NoSuchType"),
                select("A", "Main"),
                select("B", "Main"))));

        assertThat(plan.services()).extracting(ServicePlan::path).containsExactly("Flow / Spare", "Flow / Main");
        assertThat(((Samples.Select) node(plan, "B").step()).settings().pool())
                .isSameAs(plan.services().getLast().service());
    }

    @Test
    void reportsABrokenServiceOnceHoweverManyUseIt() {
        assertThat(errors(Group.of(
                        "Flow", database("1", "Main").with("Url", "x"), select("A", "Main"), select("B", "Main"))))
                .containsExactly(
                        "Flow / Main (Database), property \"Url\": there is no such property. Did you mean \"URL\"?");
    }

    @Test
    void refusesServicesThatAreOutOfReachAmbiguousOrOfTheWrongType() {
        Group root = Group.of(
                "Flow",
                Group.of("Inner", database("1", "Hidden")),
                database("2", "Twin"),
                database("3", "Twin"),
                ServiceSpec.of("Memory", "Cache"),
                select("A", "Hidden"),
                select("B", "Twin"),
                select("C", "Memory"),
                select("D", "77"));

        assertThat(errors(new Flow(root, List.of(), Map.of("77", "Shared"))))
                .containsExactly(
                        "Flow / A (Select), property \"Pool\": there is no service \"Hidden\" in this group or those around it. Use one of \"Memory\", \"Twin\".",
                        "Flow / B (Select), property \"Pool\": Flow has 2 services named \"Twin\". Rename one, or use its id.",
                        "Flow / C (Select), property \"Pool\": the service \"Memory\" is of the type Cache, which is no Pool. Name one that is.",
                        "Flow / D (Select), property \"Pool\": the service \"Shared\" was left out of the export. Download the flow with its external services.");
    }

    @Test
    void refusesACircleAndAnEndlessChain() {
        assertThat(errors(Group.of(
                        "Flow",
                        database("1", "A").with("Fallback", "B"),
                        database("2", "B").with("Fallback", "A"),
                        select("S", "A"))))
                .containsExactly(
                        "Flow / B (Database), property \"Fallback\": services use each other in a circle: A -> B -> A. Remove one of these links.");

        var chain = IntStream.range(0, 3000)
                .mapToObj(i -> database("" + i, "db" + i).with("Fallback", "" + (i + 1)));
        assertThat(errors(Group.of("Flow", chain.toArray(Element[]::new)).with(select("S", "0"))))
                .singleElement()
                .asString()
                .contains("more than 50 deep");
    }
}
