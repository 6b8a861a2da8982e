package dev.millrace.flow.yaml;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.yaml.Yamls.SHOP;
import static dev.millrace.flow.yaml.Yamls.WRITER;
import static dev.millrace.flow.yaml.Yamls.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.read.FlowReader;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class YamlWriterTest {
    private static String uuid(int number) {
        return new UUID(0, number).toString();
    }

    private static Element withId(Element element, int number) {
        return element.with(element.header().withId(uuid(number)));
    }

    private static String written(Element... elements) {
        return WRITER.write(Flow.of((Group) withId(Group.of("Shop", elements), 0)))
                .text()
                .replace("format: 1\nname: Shop\n\n", "");
    }

    @Test
    void writesStepsInTheOrderOfTheirDataWithTodaysNamesAndNoDefaults() {
        assertThat(WRITER.write(read(SHOP)).text()).isEqualTo("""
                format: 1
                name: Shop

                parameters:
                  cluster: east

                services:
                  Main:
                    Database:
                      URL: jdbc:shop

                steps:
                  Read:
                    Consume:
                      Cluster: "#{cluster}"
                    Run Schedule: 1 sec
                    routes:
                      success: Greet

                  Greet:
                    Greet:
                      note: |
                        two
                        lines
                    routes:
                      success: Write

                  Write:
                    Store:
                    terminate: [success]

                layout:
                  Greet: [0, 200]
                  Read: [0, 0]
                  Write: [0, 400]
                """);
    }

    @Test
    void leavesOutWhatIsInactiveOrHasNoEffectButNotWhatMayMatter() {
        ProcessorSpec idle = ProcessorSpec.of("A", "Greet")
                .with("Key", "hunter2")
                .with("Buffer", "9")
                .with("Shout", "")
                .with("x", null);
        ProcessorSpec open = ProcessorSpec.of("B", "Greet")
                .with("z", "00123")
                .with("Shout", "yes")
                .with("Key", "#{key}")
                .with("tone", "#{tone}");

        assertThat(written(idle, open)).isEqualTo("""
                steps:
                  A:
                    Greet:

                  B:
                    Greet:
                      Tone: "#{tone}"
                      Key: "#{key}"
                      z: "00123"
                      Shout: "yes"
                """);
    }

    @Test
    void putsAParameterInPlaceOfASensitiveValue() {
        Group root = Group.of("Shop", ServiceSpec.of("Main pool", "Database").with("Password", "hunter2"))
                .withParameterContext("Shop");

        YamlWriter.Written written =
                WRITER.write(Flow.of(root, ParameterContext.of("Shop", Parameter.secret("key", "hunter3"))));

        assertThat(written.text())
                .contains(
                        "key: {sensitive: true}",
                        "main.pool.password: {sensitive: true}",
                        "Password: \"#{main.pool.password}\"");
        assertThat(written.toString()).doesNotContain("hunter");
        assertThat(written.notes())
                .satisfiesExactly(
                        first -> assertThat(first)
                                .startsWith(
                                        "The property \"Password\" of \"Main pool\" is sensitive, so its value was left out"),
                        second -> assertThat(second)
                                .startsWith("The parameter \"key\" is sensitive, so its value was left out."));
    }

    @Test
    void putsNamesInPlaceOfUuidsWhereTheyAreClear() {
        String text = written(
                withId(ServiceSpec.of("Main", "Database"), 1),
                withId(ServiceSpec.of("Twin", "Database").with("Fallback", uuid(1)), 2),
                withId(ServiceSpec.of("Twin", "Database").with("URL", "second"), 3),
                withId(ProcessorSpec.of("Same", "Select").with("Pool", uuid(2)), 4),
                withId(ProcessorSpec.of("Same", "Select").with("Pool", uuid(3)), 5));

        assertThat(text).isEqualTo("""
                services:
                  Main:
                    Database:
                  Twin:
                    Database:
                      Fallback: Main
                  Twin (2):
                    name: Twin
                    Database:
                      URL: second

                steps:
                  Same:
                    Select:
                      Pool: services/Twin

                  Same (2):
                    name: Same
                    Select:
                      Pool: services/Twin (2)
                """);
        assertThat(PLANNER.plan(read(text)).services()).hasSize(3);
    }

    @Test
    void keepsWhatAnExportPlansTo() {
        Flow export = FlowReader.read("shop.json", Yamls.resource("/shop.json").getBytes(UTF_8));
        Plan expected = PLANNER.plan(export);

        Plan actual = PLANNER.plan(read(WRITER.write(export).text()));

        assertThat(actual.groups()).isEqualTo(expected.groups());
        assertThat(actual.nodes())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("recipe")
                .containsExactlyInAnyOrderElementsOf(expected.nodes());
        assertThat(actual.connections()).containsExactlyInAnyOrderElementsOf(expected.connections());
    }
}
