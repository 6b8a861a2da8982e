package dev.millrace.flow.edit;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.text.SecretText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the secrets that were typed into properties to sensitive parameters of their own. Such a parameter follows its
 * property into another context, and goes when nothing refers to it.
 */
public final class TypedSecrets {
    /** Marks such a parameter, and tells a reader of the file what it is. */
    private static final String DESCRIPTION = "Typed into a property.";

    private final Catalog catalog;
    private final String spareContext;
    private final ParameterUse use;
    private final Set<String> names = new HashSet<>();
    private final Set<String> typedNames = new HashSet<>();
    private final List<ParameterContext> contexts;

    private TypedSecrets(Flow flow, Flow previous, Catalog catalog) {
        this.catalog = catalog;
        this.spareContext =
                flow.root().name().isEmpty() ? "Secrets" : flow.root().name();
        this.use = new ParameterUse(flow);
        this.contexts = new ArrayList<>(flow.contexts());
        contexts.replaceAll(this::withoutUnused);
        for (ParameterContext context : contexts) context.parameters().forEach(each -> names.add(each.name()));
        Stream.concat(flow.contexts().stream(), previous.contexts().stream())
                .flatMap(context -> context.parameters().stream())
                .filter(TypedSecrets::isTyped)
                .forEach(each -> typedNames.add(each.name()));
    }

    /** A parameter that has followed its property has no value: that is the one of its name in the previous flow. */
    public static Flow extract(Flow flow, Flow previous, Catalog catalog) {
        var secrets = new TypedSecrets(flow, previous, catalog);
        secrets.reserveStrays(flow.root());
        return flow.with(secrets.extract(flow.root())).withContexts(secrets.contexts);
    }

    public static boolean isTyped(Parameter parameter) {
        return parameter.sensitive() && parameter.description().equals(DESCRIPTION);
    }

    private ParameterContext withoutUnused(ParameterContext context) {
        return context.withParameters(context.parameters().stream()
                .filter(each -> !isTyped(each)
                        || !use.usersOf(new ParameterKey(context.name(), each.name()))
                                .isEmpty())
                .toList());
    }

    /** So that no new secret takes the name of one that is about to follow its property. */
    private void reserveStrays(Group group) {
        for (Element element : typedNames.isEmpty() ? List.<Element>of() : group.elements()) {
            if (element instanceof Group inner) reserveStrays(inner);
            if (element instanceof Configured component) names.addAll(strays(component, group));
        }
    }

    /** The typed secrets that a component refers to and its group does not have. */
    private List<String> strays(Configured component, Group group) {
        if (typedNames.isEmpty()) return List.of();
        return ParameterUse.namesIn(component.configuration()).stream()
                .filter(name -> typedNames.contains(name)
                        && use.resolve(group.parameterContext(), name).isEmpty())
                .toList();
    }

    private Group extract(Group group) {
        var added = new LinkedHashMap<String, @Nullable String>();
        var elements = new ArrayList<>(group.elements());
        elements.replaceAll(element -> {
            if (element instanceof Group inner) return extract(inner);
            if (!(element instanceof Configured component)) return element;
            for (String name : strays(component, group)) added.put(name, null);
            return extract(element, component, added);
        });
        if (added.isEmpty()) return group.withElements(elements);
        String context = Objects.requireNonNullElse(group.parameterContext(), spareContext);
        var parameters = new ArrayList<Parameter>();
        added.forEach((name, value) -> parameters.add(new Parameter(name, value, true, DESCRIPTION)));
        Contexts.merge(contexts, ParameterContext.of(context).withParameters(parameters));
        return Contexts.giveIfNone(group.withElements(elements), context);
    }

    private Element extract(Element element, Configured component, Map<String, @Nullable String> added) {
        Declarations declared = Declarations.of(component.configuration(), catalog);
        Configuration changed = null;
        for (var property : component.configuration().properties().entrySet()) {
            String key = property.getKey();
            PropertyValue value = property.getValue();
            String text = value.text();
            boolean sensitive = value.sensitive() || (declared != null && declared.isSecret(key));
            if (text == null || !sensitive || !SecretText.isLiteral(text, names::contains)) continue;
            String stem = SecretText.parameterName(element.name(), declared == null ? key : declared.name(key));
            String name = Names.free(stem, ".", each -> !names.add(each));
            added.put(name, text);
            changed = Objects.requireNonNullElse(changed, component.configuration())
                    .with(key, value.withText("#{" + name + "}"));
        }
        return changed == null ? element : component.with(changed);
    }
}
