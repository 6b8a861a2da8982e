package dev.millrace.flow.yaml;

import static dev.millrace.flow.yaml.Yamls.WRITER;
import static dev.millrace.flow.yaml.Yamls.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
    private static final int SEEDS = Integer.getInteger("millrace.seeds", 150);

    /** All that a flow holds, a line for each element, apart from where it was written and the order of sets. */
    private static List<String> facts(Flow flow) {
        var facts = new ArrayList<>(List.of(flow.externalServices().toString()));
        for (ParameterContext context : flow.contexts()) {
            facts.add(context + " "
                    + context.parameters().stream()
                            .map(each -> each.sensitive() + each.description() + each.source())
                            .toList());
        }
        collect(flow.root(), "", facts);
        return facts.stream()
                .map(fact -> fact.replaceAll("location=(flow.yaml:\\d+)?", ""))
                .sorted()
                .toList();
    }

    private static void collect(Element element, String path, List<String> facts) {
        List<?> own = switch (element) {
            case Group it -> Arrays.asList(it.parameterContext(), it.variables());
            case ProcessorSpec it ->
                List.of(describe(it.configuration()), new TreeSet<>(it.terminated()), it.retried());
            case ServiceSpec it -> describe(it.configuration());
            case Connection it ->
                List.of(it.from().id(), it.to().id(), new TreeSet<>(it.routes()), it.prioritizers(), it.bends());
            case Port it -> List.of(it.direction());
            case RemoteGroup it -> List.of(it.targets());
            case Label it -> List.of(it);
            case Funnel it -> List.of(it);
        };
        var options = element.options().changed().entrySet().stream()
                .map(Object::toString)
                .sorted()
                .toList();
        facts.add(path + element.header() + options + own);
        for (Element inner : Keys.inside(element)) collect(inner, path + element.id() + " > ", facts);
    }

    private static List<?> describe(Configuration configuration) {
        List<String> properties = configuration.properties().entrySet().stream()
                .filter(each ->
                        each.getValue().text() != null || each.getValue().sensitive())
                .map(each -> each.getKey() + "=" + each.getValue().text()
                        + each.getValue().sensitive())
                .toList();
        return Arrays.asList(configuration.type(), configuration.bundle(), configuration.annotationData(), properties);
    }

    @Test
    void keepsAllThatTheModelHolds() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Flow flow = new RandomFlows(seed).flow();
            String text = WRITER.writeKeepingIds(flow).text();

            assertThat(facts(read(text))).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(facts(flow));
            assertThat(WRITER.writeKeepingIds(read(text)).text())
                    .as("seed %d", seed)
                    .isEqualTo(text);
        }
    }

    @Test
    void losesNoElementAndReachesAFixedPointWhenIdsFollowNames() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Flow flow = new RandomFlows(seed).flow();
            String text = WRITER.write(flow).text();

            assertThat(facts(read(text))).as("seed %d", seed).hasSameSizeAs(facts(flow));
            assertThat(WRITER.write(read(text)).text()).as("seed %d", seed).isEqualTo(text);
        }
    }

    @Test
    void savesAnyEditAndKeepsTheFilesComments(@TempDir Path folder) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            var flows = new RandomFlows(seed);
            String text = "# Kept.\n" + WRITER.writeKeepingIds(flows.flow()).text();
            Path file = Files.writeString(folder.resolve("flow.yaml"), text);
            Flow edited = read(text).with(flows.edited(read(text).root()));

            String saved = WRITER.saveOver(file, edited).text();

            assertThat(facts(read(saved))).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(facts(edited));
            assertThat(saved.lines().findFirst()).as("seed %d", seed).contains("# Kept.");
        }
    }
}
