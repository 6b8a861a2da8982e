package dev.millrace.server.flow;

import dev.millrace.api.Route;
import dev.millrace.api.Step;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.check.Guarantee;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.edit.ParameterKey;
import dev.millrace.flow.edit.TypedSecrets;
import dev.millrace.flow.lint.Finding;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.server.workspace.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the elements of one snapshot. */
final class ElementViews {
    private final Snapshot snapshot;
    private final FlowIndex index;
    private final Catalog catalog;
    private final Function<ComponentType, List<String>> usualRoutes;
    private final Map<String, List<ProblemView>> problems = new HashMap<>();
    private final List<ProblemView> otherProblems = new ArrayList<>();
    private final Map<String, GuaranteeView> guarantees = new HashMap<>();
    private final Map<String, List<String>> connectedRoutes = new HashMap<>();
    private final Set<String> typedReferences = new HashSet<>();

    /** @param usualRoutes the relationships that a component's documentation lists */
    ElementViews(Snapshot snapshot, Catalog catalog, Function<ComponentType, List<String>> usualRoutes) {
        this.snapshot = snapshot;
        this.index = snapshot.index();
        this.catalog = catalog;
        this.usualRoutes = usualRoutes;
        for (Problem problem : snapshot.review().problems()) note(problem, null);
        for (Finding finding : snapshot.lint())
            note(finding.problem(), finding.rule().id());
        snapshot.guarantees().forEach(this::note);
        for (Connection connection : index.all(Connection.class))
            connectedRoutes
                    .computeIfAbsent(connection.from().id(), id -> new ArrayList<>())
                    .addAll(connection.routes());
        for (ParameterContext context : snapshot.flow().contexts()) {
            for (Parameter parameter : context.parameters()) {
                if (TypedSecrets.isTyped(parameter)
                        && snapshot.isStored(new ParameterKey(context.name(), parameter.name())))
                    typedReferences.add("#{" + parameter.name() + "}");
            }
        }
    }

    /** Those that belong to no one element. */
    List<ProblemView> otherProblems() {
        return List.copyOf(otherProblems);
    }

    ElementView of(Element element) {
        String id = element.id();
        Header header = element.header();
        Position position = header.position();
        var options = new LinkedHashMap<String, String>();
        element.options().changed().forEach((option, text) -> options.put(option.name(), text));
        return new ElementView(
                id,
                ElementKind.of(element),
                index.parentOf(id),
                header.name(),
                header.comments(),
                position == null ? null : Point.of(position),
                header.style(),
                options,
                !element.isDisabled() && !snapshot.disabledServices().contains(id),
                problems.getOrDefault(id, List.of()),
                element instanceof Configured component ? configured(component.configuration()) : null,
                element instanceof ProcessorSpec step ? routing(step) : null,
                element instanceof Connection connection ? link(connection) : null,
                element instanceof Label label
                        ? new ElementView.Note(label.text(), label.width(), label.height())
                        : null,
                element instanceof Group group ? group.parameterContext() : null,
                element instanceof Group group ? group.variables() : null,
                guarantees.get(id));
    }

    private void note(Problem problem, @Nullable String rule) {
        String id = problem.elementId();
        (id == null ? otherProblems : problems.computeIfAbsent(id, unused -> new ArrayList<>()))
                .add(ProblemView.of(problem, rule));
    }

    private void note(Guarantee guarantee) {
        var view = new GuaranteeView(guarantee.level(), guarantee.limits());
        for (String id : index.ancestry(guarantee.sourceId())) guarantees.merge(id, view, GuaranteeView::weaker);
    }

    private ElementView.Configured configured(Configuration configuration) {
        Declarations declared = Declarations.of(configuration, catalog);
        var properties = new LinkedHashMap<String, String>();
        var sensitive = new ArrayList<String>();
        var hidden = new ArrayList<String>();
        configuration.properties().forEach((key, value) -> {
            String name = declared == null ? key : declared.name(key);
            String text = value.text();
            if (value.sensitive() || (declared != null && declared.isSecret(key))) sensitive.add(name);
            if (text == null || (declared != null && !declared.isDeclared(key) && declared.isIdle(key, text))) return;
            properties.put(name, declared == null ? text : declared.stored(key, text));
            if (typedReferences.contains(text)) hidden.add(name);
        });
        return new ElementView.Configured(
                catalog.find(configuration.type()).map(ComponentType::name).orElse(configuration.type()),
                declared != null,
                properties,
                sensitive,
                hidden,
                configuration.annotationData());
    }

    private ElementView.Routing routing(ProcessorSpec spec) {
        Step step = snapshot.review().steps().get(spec.id());
        Stream<String> routes =
                step == null ? likelyRoutes(spec) : step.routes().stream().map(Route::name);
        return new ElementView.Routing(routes.distinct().sorted().toList(), spec.terminated(), spec.retried());
    }

    /** For a step that could not be made, and so cannot be asked. */
    private Stream<String> likelyRoutes(ProcessorSpec spec) {
        var routes = new ArrayList<>(spec.terminated());
        routes.addAll(connectedRoutes.getOrDefault(spec.id(), List.of()));
        Declarations declared = Declarations.of(spec.configuration(), catalog);
        if (declared != null) {
            routes.addAll(
                    usualRoutes.apply(catalog.find(spec.configuration().type()).orElseThrow()));
            spec.configuration().properties().keySet().stream()
                    .filter(declared::namesRoute)
                    .forEach(routes::add);
        }
        return routes.stream();
    }

    private static ElementView.Link link(Connection connection) {
        return new ElementView.Link(
                connection.from().id(),
                connection.to().id(),
                connection.routes(),
                connection.prioritizers().stream()
                        .map(name -> name.replace(Connection.PRIORITIZER_PACKAGE, ""))
                        .toList(),
                connection.bends().stream().map(Point::of).toList());
    }
}
