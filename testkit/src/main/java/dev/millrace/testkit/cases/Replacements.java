package dev.millrace.testkit.cases;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.SchemaReferenceReader;
import dev.millrace.api.record.SchemaReferenceWriter;
import dev.millrace.api.record.SchemaRegistry;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.StatelessHost;
import dev.millrace.flow.stateless.Expansion;
import dev.millrace.flow.text.Hints;
import dev.millrace.flow.yaml.Yaml;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Plans a flow so that nothing in it reaches outside, but for what the case names as real. */
final class Replacements {
    /** Services that only work on the data that they are given. */
    private static final List<Class<?>> HARMLESS = List.of(
            RecordReader.class,
            RecordWriter.class,
            SchemaReferenceReader.class,
            SchemaReferenceWriter.class,
            ReplacedLookup.class);

    private final TestCase test;
    private final Flow flow;
    private final Catalog catalog;
    private final Member root;
    private final Set<Member> real = new HashSet<>();
    private final Map<Member, Yaml> tables = new HashMap<>();

    /** With the route that each passes its input on to, which is empty unless the case chooses one. */
    private final Map<Member, Yaml> replaced = new HashMap<>();

    Replacements(TestCase test, Flow flow, Catalog catalog) {
        this.test = test;
        this.flow = flow;
        this.catalog = catalog;
        this.root = new Member(flow.root(), null);
        var steps = new Names<Member>("step");
        var components = new Names<Member>("step or service");
        var lookups = new Names<Member>("lookup service, or step with one,");
        for (Member member : root.descendants().toList()) {
            if (member.element() instanceof ProcessorSpec step) {
                steps.add(member, "", member);
                components.add(member, "", member);
                member.servicesNamedIn(step.configuration())
                        .filter(this::isLookup)
                        .forEach(service -> lookups.add(member, "", service));
            } else if (member.element() instanceof ServiceSpec) {
                components.add(member, "", member);
                if (isLookup(member)) lookups.add(member, "", member);
            }
        }
        for (Yaml name : test.items("real")) real.add(components.find(name.requiredText(), name));
        for (Yaml table : test.entries("lookups")) tables.put(lookups.find(table.key(), table), table);
        for (Yaml step : test.entries("replace")) replaced.put(steps.find(step.key(), step), step);
    }

    /** @throws InvalidFlowException if what is left of the flow is invalid */
    Cast plan(Clock clock) {
        root.descendants().filter(this::isSourceOrSink).forEach(this::replaceUnlessReal);
        Cast cast = attempt(clock);
        // Only a processor that has been made can say whether it has an effect.
        int before = replaced.size();
        cast.nodes().forEach((member, node) -> {
            if (node.step() instanceof Processor processor && processor.purity() == Purity.EFFECT)
                replaceUnlessReal(member);
        });
        if (replaced.size() > before) cast = attempt(clock);
        cast.services().forEach(this::admit);
        return cast;
    }

    private Cast attempt(Clock clock) {
        return Cast.of(root, new Planner(catalog, clock).plan(flow.with((Group) rewrite(root))));
    }

    private void replaceUnlessReal(Member step) {
        if (!real.contains(step))
            replaced.putIfAbsent(step, test.node().get("replace").get(step.path()));
    }

    private void admit(Member member, Service service) {
        if (service instanceof ReplacedLookup lookup) lookup.fill(requireNonNull(tables.get(member)));
        if (real.contains(member) || HARMLESS.stream().anyMatch(kind -> kind.isInstance(service))) return;
        if (service instanceof SchemaRegistry registry && registry.isSelfContained()) return;
        String remedy = service instanceof LookupService ? "Give it a table under \"lookups\"" : "Replace what uses it";
        throw test.node()
                .unreadable("the service \"" + member.path() + "\" may reach outside the test. " + remedy
                        + ", or list it under \"real\".");
    }

    private boolean isSourceOrSink(Member member) {
        return member.element() instanceof ProcessorSpec step
                && (is(Sink.class, step.configuration())
                        || is(Source.class, step.configuration())
                        || runsUnknownFlow(member, step));
    }

    /** One from another host, which a test does not load. */
    private boolean runsUnknownFlow(Member member, ProcessorSpec step) {
        return is(StatelessHost.class, step.configuration())
                && !Expansion.isExpanded(
                        step.id(), requireNonNull(member.parent()).element().id());
    }

    /** A type that Millrace lacks may be one. */
    private boolean isLookup(Member service) {
        Configuration configuration = ((ServiceSpec) service.element()).configuration();
        return is(LookupService.class, configuration)
                || catalog.find(configuration.type()).isEmpty();
    }

    private boolean is(Class<?> kind, Configuration configuration) {
        return catalog.find(configuration.type())
                .map(ComponentType::load)
                .filter(kind::isAssignableFrom)
                .isPresent();
    }

    private static boolean isFed(Member step) {
        String id = step.element().id();
        return step.connections()
                .anyMatch(link -> link.to().id().equals(id) && !link.from().id().equals(id));
    }

    private Element rewrite(Member member) {
        return switch (member.element()) {
            case Group group ->
                group.withElements(member.children().stream().map(this::rewrite).toList());
            case ServiceSpec service
            when tables.containsKey(member) -> service.with(Configuration.of(ReplacedLookup.class.getName()));
            case ProcessorSpec step
            when replaced.containsKey(member) -> standIn(member, step, requireNonNull(replaced.get(member)));
            case Element other -> other;
        };
    }

    /** Its routes are those that the flow deals with, so that the real step need not be valid, or even known. */
    private ProcessorSpec standIn(Member member, ProcessorSpec step, Yaml choice) {
        var routes = new TreeSet<>(step.terminated());
        member.connections()
                .filter(link -> link.from().id().equals(step.id()))
                .forEach(link -> routes.addAll(link.routes()));
        String chosen = choice.text(routes.size() == 1 && !isFed(member) ? routes.first() : Route.SUCCESS.name());
        if (!choice.isEmpty() && !routes.contains(chosen)) {
            throw choice.unreadable(
                    "\"" + member.path() + "\" has no route \"" + chosen + "\". " + Hints.nearestOrAll(chosen, routes));
        }
        boolean brings = !isFed(member) && !is(Sink.class, step.configuration());
        var configuration = Configuration.of((brings ? ReplacedSource.class : ReplacedSink.class).getName());
        for (String route : routes)
            configuration = configuration.with(route, PropertyValue.of(String.valueOf(route.equals(chosen))));
        if (!brings) return step.with(configuration).terminating(ReplacedSink.REACHED.name());
        // It sends when the case says so, whatever its schedule.
        Options options = Options.DEFAULTS
                .with(Option.STATE, step.options().text(Option.STATE))
                .with(ProcessorSpec.YIELD, "0 sec");
        return new ProcessorSpec(step.header(), configuration, options, step.terminated(), List.of());
    }
}
