package dev.millrace.flow.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Random edits, held to what they promise: data takes the same ways, and the file says all that the flow does. */
class FlowEditorTest {
    static final Catalog CATALOG = Catalog.load(FlowEditorTest.class.getClassLoader());
    static final List<String> NAMES = List.of(
            "A",
            "A",
            "B",
            "A 2",
            "in",
            "A/B",
            "/A",
            "",
            " ",
            "A -> B",
            "services",
            "root",
            "null",
            "#1: x",
            "é\n",
            "funnel");

    final Random random = new Random();

    @Test
    void everyFlowSurvivesBeingSaved() {
        for (int seed = 0; seed < 60; seed++) {
            random.setSeed(seed);
            YamlFile file = YamlFile.of(Path.of("flow.yaml"), "# Mine.\nname: Flow\n");
            Flow flow = file.flow();
            for (int step = 0; step < 30; step++) {
                var editor = new FlowEditor(flow, id -> false);
                try {
                    change(editor);
                } catch (EditException senseless) {
                    continue;
                }
                flow = editor.flow();
                file = new YamlWriter(CATALOG).saveOver(file, flow).file();
                assertThat(outline(file.flow()))
                        .as("seed %d:%n%s", seed, file.text())
                        .isEqualTo(outline(flow));
                assertThat(file.text()).as("seed %d", seed).startsWith("# Mine.");
                if (random.nextBoolean()) flow = file.flow();
            }
        }
    }

    @Test
    void movesLeaveEveryWayAsItWas() {
        for (int seed = 0; seed < 300; seed++) {
            random.setSeed(seed);
            var editor = new FlowEditor(Flow.of(Group.of("root")), id -> false);
            FlowIndex index = editor.index();
            for (int i = 0; i < 5; i++) editor.add("root", ProcessorSpec.of("Step", "Unknown"));
            for (int i = 0; i < 6; i++) connect(editor, ProcessorSpec.class);
            Map<String, String> ways = ways(index);
            for (int i = 0; i < 12; i++) {
                String moved = any(index, random.nextInt(4) == 0 ? Group.class : ProcessorSpec.class);
                String target = any(index, Group.class);
                if (index.ancestry(target).contains(moved)) continue;
                if (random.nextBoolean()) editor.move(List.of(moved), target);
                else editor.enclose(List.of(moved), null);
                assertThat(ways(index)).as("seed %d", seed).isEqualTo(ways);
                assertThat(new Planner(CATALOG, Clock.systemUTC())
                                .review(editor.flow())
                                .problems())
                        .as("seed %d", seed)
                        .allMatch(problem -> problem.message().startsWith("Millrace has no component"));
            }
            editor.move(index.all(ProcessorSpec.class).stream().map(Element::id).toList(), "root");
            assertThat(index.all(Port.class)).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void repeatedIdsBecomeThoseOfThePlan() {
        Group twice = Group.of("", Port.input("in"), ProcessorSpec.of("Step", "Unknown"), Connection.of("in", "Step"));
        Flow flow = Flow.of(Group.of("root", twice.with(Header.named("One")), twice.with(Header.named("Two"))));
        var planner = new Planner(CATALOG, Clock.systemUTC());

        assertThat(new FlowIndex(Renaming.unique(flow).root()).all())
                .extracting(Element::id)
                .containsExactlyInAnyOrderElementsOf(
                        planner.review(flow).elements().keySet());
        assertThat(planner.review(Renaming.unique(flow)).draft().connections())
                .isEqualTo(planner.review(flow).draft().connections());
    }

    void change(FlowEditor editor) {
        FlowIndex index = editor.index();
        String name = NAMES.get(random.nextInt(NAMES.size()));
        String group = any(index, Group.class);
        Element some = index.get(any(index, Element.class));
        switch (random.nextInt(14)) {
            case 0, 1 -> editor.add(group, ProcessorSpec.of(name, "Unknown").with("key", name));
            case 2 -> editor.add(group, random.nextBoolean() ? Port.input(name) : Port.output(name));
            case 3 -> editor.add(group, random.nextBoolean() ? Funnel.of(name) : Group.of(name));
            case 4 ->
                editor.add(
                        group,
                        random.nextBoolean()
                                ? ServiceSpec.of(name, "Unknown")
                                : new Label(Header.named(""), name, 0, 0));
            case 5, 6, 7 -> connect(editor, Element.class);
            case 8 -> editor.replace(some.with(some.header().withName(name)));
            case 9 -> editor.move(List.of(some.id()), group);
            case 10 -> editor.enclose(List.of(some.id()), name);
            case 11 -> editor.paste(editor.clip(List.of(some.id())), group, null);
            case 12 -> editor.replace(some.with(some.header().at(new Position(random.nextInt(99), 0.5))));
            default -> editor.remove(List.of(some.id()));
        }
    }

    void connect(FlowEditor editor, Class<? extends Element> kind) {
        String from = any(editor.index(), kind);
        boolean routed = editor.index().get(from) instanceof ProcessorSpec && random.nextInt(5) > 0;
        editor.connect(editor.blankConnection(from, any(editor.index(), kind))
                .taking(routed ? List.of(random.nextBoolean() ? "success" : "failure") : List.of()));
    }

    String any(FlowIndex index, Class<? extends Element> kind) {
        List<? extends Element> all = index.all(kind);
        return all.get(random.nextInt(all.size())).id();
    }

    /** By the id of each connection into a processor, where its data comes from and goes. */
    static Map<String, String> ways(FlowIndex index) {
        var entering = new HashMap<String, Connection>();
        for (Connection connection : index.all(Connection.class))
            entering.put(connection.to().id(), connection);
        var ways = new TreeMap<String, String>();
        for (Connection last : index.all(Connection.class)) {
            if (index.get(last.to().id()) instanceof Port) continue;
            Connection first = last;
            while (index.get(first.from().id()) instanceof Port port) first = entering.get(port.id());
            ways.put(last.id(), first.from().id() + first.routes() + last.to().id());
        }
        return ways;
    }

    static Map<String, String> outline(Flow flow) {
        var index = new FlowIndex(flow.root());
        var outline = new TreeMap<String, String>();
        for (Element element : index.all()) {
            String link = element instanceof Connection it
                    ? it.from().id() + it.routes() + it.to().id()
                    : "";
            outline.put(
                    element.id(),
                    String.join(
                            "|",
                            element.getClass().getSimpleName(),
                            index.parentOf(element.id()),
                            element.name(),
                            String.valueOf(element.header().position()),
                            link));
        }
        return outline;
    }
}
