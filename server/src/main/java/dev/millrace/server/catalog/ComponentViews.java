package dev.millrace.server.catalog;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Service;
import dev.millrace.api.setting.AnnotationData;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.When;
import dev.millrace.flow.catalog.Blueprint;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.catalog.Description;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.model.Configuration;
import dev.millrace.server.catalog.PropertyView.ChoiceView;
import dev.millrace.server.catalog.PropertyView.ConditionView;
import dev.millrace.server.flow.ElementKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Describes components from their declarations and comments. */
final class ComponentViews {
    private final Catalog catalog;
    private final List<ComponentType> usable;

    /** One that cannot be loaded is left out: a flow that names it says what is wrong. */
    ComponentViews(Catalog catalog) {
        this.catalog = catalog;
        this.usable = catalog.types().stream()
                .filter(type -> Declarations.of(Configuration.of(type.className()), catalog) != null)
                .toList();
    }

    List<ComponentView> all() {
        return usable.stream().map(this::of).toList();
    }

    private ComponentView of(ComponentType type) {
        Description description = catalog.describe(type);
        Blueprint blueprint = type.blueprint();
        Iterator<Description.PropertyDoc> docs = description.properties().iterator();
        var properties = new ArrayList<PropertyView>();
        PropertyView dynamic = null;
        PropertyView advanced = null;
        for (Setting setting : blueprint.settings()) {
            if (setting.is(Dynamic.class)) dynamic = property(setting, requireNonNull(description.dynamic()), type);
            else if (setting.is(AnnotationData.class)) advanced = property(setting, docs.next(), type);
            else properties.add(property(setting, docs.next(), type));
        }
        return new ComponentView(
                type.name(),
                Service.class.isAssignableFrom(type.load()) ? ElementKind.SERVICE : ElementKind.PROCESSOR,
                description.shapes(),
                category(type),
                Stream.concat(type.nifiType().stream(), type.formerTypes().stream())
                        .map(name -> Configuration.of(name).shortType())
                        .filter(name -> !name.equals(type.name()))
                        .distinct()
                        .toList(),
                description.summary(),
                description.text(),
                properties,
                dynamic,
                blueprint.settings().stream().anyMatch(Setting::namesRoutes),
                advanced,
                description.routes(),
                description.writes());
    }

    private PropertyView property(Setting setting, Description.PropertyDoc doc, ComponentType owner) {
        var conditions = new ArrayList<ConditionView>();
        for (When condition : setting.conditions()) {
            Setting other = owner.blueprint().subjectOf(condition);
            conditions.add(new ConditionView(
                    other.name(), Stream.of(condition.is()).map(other::stored).toList()));
        }
        return new PropertyView(
                doc.name(),
                doc.text(),
                ValueKind.of(setting, owner.name()),
                doc.expressions(),
                doc.defaultValue(),
                doc.required(),
                doc.sensitive(),
                doc.choices().stream()
                        .map(each -> new ChoiceView(each.value(), each.label(), each.text()))
                        .toList(),
                conditions,
                usable.stream()
                        .filter(type -> setting.isService() && setting.type().isAssignableFrom(type.load()))
                        .map(ComponentType::name)
                        .toList());
    }

    /** A built-in component's is its module or, among the processors, its package. */
    private static String category(ComponentType type) {
        List<String> path = List.of(type.load().getPackageName().split("\\."));
        if (!type.className().startsWith("dev.millrace.")) return "plugins";
        return path.get(2).equals("processors") && path.size() > 3 ? path.get(3) : path.get(2);
    }
}
