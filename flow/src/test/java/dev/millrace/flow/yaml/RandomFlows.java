package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.End;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Flows with all that the model can hold, under names that NiFi allows and YAML does not like. They need not be valid. */
final class RandomFlows {
    private static final List<String> WORDS = List.of(
            "",
            " ",
            "A",
            "A",
            "A",
            "B",
            "A (2)",
            "A/B",
            "/A",
            "A -> B",
            "services",
            "services/A",
            "funnel",
            "to",
            "id",
            "type",
            "State",
            "success",
            "null",
            "~",
            "no",
            "00123",
            "1.10",
            "1e3",
            "-",
            "-1",
            ".",
            "<<",
            "#{p}",
            "a #{p}",
            "${x:y('z')}",
            "a: b",
            "a:",
            "a,b",
            "[a]",
            "{a}",
            "*a",
            "&a",
            "!a",
            "|",
            ">",
            "%",
            "@",
            "? a",
            "---",
            "...",
            "'",
            "\"",
            "\\",
            " a",
            "a ",
            "\t",
            "a\nb",
            "a\n",
            "a\n\n",
            "\na",
            "a\n b\n\n#{c}",
            "a\r\nb",
            "a\n\tb",
            "é😀",
            "\u0000",
            "\u0085",
            "\u00a0",
            "\u2028",
            "\uFEFF",
            "x".repeat(1100),
            "00000000-0000-0000-0000-000000000000");

    private final Random random;
    private int serial;

    RandomFlows(long seed) {
        this.random = new Random(seed);
    }

    Flow flow() {
        List<ParameterContext> contexts = some(
                3,
                () -> new ParameterContext(
                        pick(List.of("P", "Q", "", "A")),
                        rarely(word(), ""),
                        some(3, this::parameter),
                        some(1, () -> pick(List.of("P", "Q"))),
                        Location.NOWHERE));
        return new Flow(group(0), contexts, texts());
    }

    /** Removes, renames, moves, sets and adds something. */
    Group edited(Group group) {
        var elements = new ArrayList<Element>();
        for (Element element : group.elements()) {
            int choice = random.nextInt(12);
            if (choice == 1) elements.add(element.with(element.header().withName(word())));
            else if (choice == 2) elements.add(element.with(element.header().at(point())));
            else if (choice < 6 && element instanceof ProcessorSpec step)
                elements.add(step.with(word(), rarely(null, word())).terminating(word()));
            else if (element instanceof Group inner) elements.add(edited(inner));
            else if (choice != 0) elements.add(element);
        }
        elements.addAll(some(1, this::step));
        return group.withElements(elements);
    }

    private Parameter parameter() {
        boolean sensitive = random.nextInt(4) == 0;
        String value = sensitive ? null : rarely(null, word());
        boolean refers = value != null && value.contains("#{") && random.nextBoolean();
        String variable = rarely(word(), null);
        String file = rarely(word(), null);
        var source = variable != null || file != null || refers
                ? new Parameter.Source(variable, file, refers, Location.NOWHERE)
                : null;
        return new Parameter(word(), value, sensitive, rarely(word(), ""), source);
    }

    private Group group(int depth) {
        var elements = new ArrayList<Element>(some(3, this::step));
        elements.addAll(some(2, this::port));
        elements.addAll(some(1, () -> new Funnel(header())));
        var ends = new ArrayList<End>(List.of(new End("gone", null)));
        for (Element element : elements) ends.add(new End(element.id(), null));
        var holders = new ArrayList<Element>(some(depth < 2 ? 2 : 0, () -> group(depth + 1)));
        holders.addAll(some(1, () -> new RemoteGroup(header(), word(), some(2, this::port))));
        for (Element holder : holders) {
            for (Element inner : Keys.inside(holder)) {
                if (inner instanceof Port) ends.add(new End(inner.id(), holder.id()));
            }
        }
        elements.addAll(holders);
        elements.addAll(some(2, () -> new ServiceSpec(header(), configuration(), options(ServiceSpec.OPTIONS))));
        elements.addAll(some(1, () -> new Label(header(), word(), random.nextInt(3) * 75.5, random.nextInt(2))));
        elements.addAll(some(6, () -> connection(pick(ends), pick(ends))));
        Collections.shuffle(elements, random);
        return new Group(
                header(),
                options(Part.GROUP.options()),
                pick(Arrays.asList(null, "P", "P", "Q", "")),
                texts(),
                elements);
    }

    private ProcessorSpec step() {
        return new ProcessorSpec(header(), configuration(), options(ProcessorSpec.OPTIONS), names(), names());
    }

    private Port port() {
        return new Port(header(), pick(List.of(Port.Direction.values())), options(Port.OPTIONS));
    }

    private Connection connection(End from, End to) {
        List<Position> bends = some(2, this::point);
        return new Connection(
                header(),
                from,
                to,
                names(),
                options(bends.isEmpty() ? Part.LINK.options() : Connection.OPTIONS),
                names(),
                bends);
    }

    private Configuration configuration() {
        var properties = new LinkedHashMap<String, PropertyValue>();
        for (String key : some(3, this::word))
            properties.put(
                    key,
                    rarely(
                            new PropertyValue(rarely(null, "#{key}"), true, false, Location.NOWHERE),
                            PropertyValue.of(word())));
        return new Configuration(
                rarely(word(), "org.example.Unknown"),
                rarely(new Configuration.Bundle(word(), word(), word()), null),
                properties,
                rarely(word(), null));
    }

    private Header header() {
        String id = random.nextBoolean()
                ? new UUID(random.nextLong(), random.nextLong()).toString()
                : word() + "·" + serial++ + random.nextInt(1 << 20);
        return new Header(id, word(), rarely(word(), ""), rarely(point(), null), texts(), Location.NOWHERE);
    }

    private Options options(List<Option<?>> known) {
        Options options = Options.DEFAULTS;
        for (Option<?> option : some(2, () -> pick(known))) {
            boolean choice = option.type().isEnum();
            options = options.with(
                    option,
                    choice
                            ? pick(List.<Object>of(option.type().getEnumConstants()))
                                    .toString()
                            : word());
        }
        return options;
    }

    private Position point() {
        return new Position(random.nextInt(2000) - 1000, random.nextGaussian() * 500);
    }

    private Map<String, String> texts() {
        return rarely(Map.of(word(), word()), Map.of());
    }

    private List<String> names() {
        return List.copyOf(new TreeSet<>(some(2, this::word)));
    }

    private String word() {
        return random.nextInt(4) == 0 ? pick(WORDS) + pick(WORDS) : pick(WORDS);
    }

    private <T> T rarely(T rare, T usual) {
        return random.nextInt(5) == 0 ? rare : usual;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> some(int most, Supplier<T> maker) {
        return Stream.generate(maker).limit(random.nextInt(most + 1)).toList();
    }
}
