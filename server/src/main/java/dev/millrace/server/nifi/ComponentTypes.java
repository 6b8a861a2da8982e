package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Service;
import dev.millrace.api.setting.Component;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.catalog.Description;
import dev.millrace.flow.catalog.Description.PropertyDoc;
import dev.millrace.flow.model.Configuration;
import dev.millrace.server.flow.ElementView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Processors' and services' types and properties, in NiFi's words. */
final class ComponentTypes {
    static final String MASK = "********";

    private final Catalog catalog;
    private final Map<ComponentType, Description> descriptions = new HashMap<>();

    /** By element, the older keys that clients have set properties under, and may want to read back. */
    private final Map<String, Set<String>> spellings = new HashMap<>();

    ComponentTypes(Catalog catalog) {
        this.catalog = catalog;
    }

    List<Dto> all(Kind kind) {
        return catalog.types().stream()
                .filter(type -> Declarations.of(Configuration.of(type.className()), catalog) != null)
                .filter(type -> Service.class.isAssignableFrom(type.load()) == (kind == Kind.SERVICE))
                .map(type ->
                        name(type).with("description", describe(type).summary()).with("tags", List.of(type.name())))
                .toList();
    }

    /** Its {@code type} and {@code bundle}. */
    Dto name(ElementView.Configured component) {
        return typeOf(component)
                .map(ComponentTypes::name)
                .orElseGet(() -> Dto.of("type", component.type()))
                .with("extensionMissing", !component.known());
    }

    String shortName(ElementView element) {
        return Configuration.of(requireNonNull(element.component()).type()).shortType();
    }

    Dto settings(Scene scene, ElementView element) {
        ElementView.Configured component = requireNonNull(element.component());
        Map<String, @Nullable String> properties = properties(scene, element);
        var descriptors = new Dto();
        List<PropertyDoc> declared = declared(component);
        for (String key : properties.keySet()) {
            Dto descriptor = declared.stream()
                    .filter(doc -> doc.keys().contains(key))
                    .findFirst()
                    .map(ComponentTypes::descriptor)
                    .orElseGet(() -> Dto.of("displayName", key)
                            .with("dynamic", true)
                            .with("required", false)
                            .with("sensitive", component.sensitive().contains(key)));
            descriptors.with(key, descriptor.with("name", key));
        }
        return Dto.of("properties", properties)
                .with("descriptors", descriptors)
                .with("annotationData", component.annotationData())
                .with(
                        "sensitiveDynamicPropertyNames",
                        component.sensitive().stream()
                                .filter(key -> declared.stream()
                                        .noneMatch(doc -> doc.keys().contains(key)))
                                .toList());
    }

    /** The properties that a request changes. What it only repeats of an answer, masks above all, is left out. */
    Map<String, @Nullable String> changes(Scene scene, @Nullable ElementView old, Sent given) {
        Map<String, @Nullable String> shown = old == null ? Map.of() : properties(scene, old);
        var changes = new LinkedHashMap<String, @Nullable String>();
        for (Sent property : given.fields()) {
            String key = property.name();
            String text = property.text();
            boolean isRepeated = shown.containsKey(key) && Objects.equals(shown.get(key), text);
            if (isRepeated || (MASK.equals(text) && old != null && isSensitive(requireNonNull(old.component()), key)))
                continue;
            changes.put(
                    key,
                    text == null
                            ? null
                            : scene.withUuid(text)
                                    .filter(Kind.SERVICE::holds)
                                    .map(ElementView::id)
                                    .orElse(text));
        }
        return changes;
    }

    void noteSpellings(String id, Sent properties) {
        properties
                .fields()
                .forEach(property ->
                        spellings.computeIfAbsent(id, unused -> new HashSet<>()).add(property.name()));
    }

    void keepSpellingsOf(Predicate<String> exists) {
        spellings.keySet().removeIf(exists.negate());
    }

    /** All that it declares, with their defaults, and those that users have named. */
    private Map<String, @Nullable String> properties(Scene scene, ElementView element) {
        ElementView.Configured component = requireNonNull(element.component());
        Declarations declarations = Declarations.of(Configuration.of(component.type()), catalog);
        var shown = new LinkedHashMap<String, @Nullable String>();
        for (PropertyDoc doc : declared(component)) shown.put(doc.name(), doc.defaultValue());
        component.properties().forEach((name, text) -> {
            boolean isService = (declarations == null || declarations.isService(name))
                    && scene.withId(text).filter(Kind.SERVICE::holds).isPresent();
            shown.put(name, component.hidden().contains(name) ? MASK : isService ? Uuids.of(text) : text);
        });
        Set<String> used = spellings.getOrDefault(element.id(), Set.of());
        for (PropertyDoc doc : declared(component)) {
            doc.keys().stream().filter(used::contains).forEach(key -> shown.put(key, shown.get(doc.name())));
        }
        return shown;
    }

    private boolean isSensitive(ElementView.Configured component, String key) {
        return component.sensitive().contains(key)
                || declared(component).stream()
                        .anyMatch(doc -> doc.sensitive() && doc.keys().contains(key));
    }

    private List<PropertyDoc> declared(ElementView.Configured component) {
        return typeOf(component).stream()
                .flatMap(type -> describe(type).properties().stream())
                .filter(doc -> !doc.keys().isEmpty())
                .toList();
    }

    private Optional<ComponentType> typeOf(ElementView.Configured component) {
        return component.known() ? catalog.find(component.type()) : Optional.empty();
    }

    private Description describe(ComponentType type) {
        return descriptions.computeIfAbsent(type, catalog::describe);
    }

    private static Dto name(ComponentType type) {
        boolean isNifis = type.nifiType().isPresent();
        Dto bundle = Dto.of("group", isNifis ? "org.apache.nifi" : "dev.millrace")
                .with(
                        "artifact",
                        isNifis ? type.load().getAnnotation(Component.class).bundle() : "millrace")
                .with("version", NifiApi.VERSION);
        return Dto.of("type", type.nifiType().orElse(type.className())).with("bundle", bundle);
    }

    private static Dto descriptor(PropertyDoc doc) {
        List<Dto> choices = doc.choices().stream()
                .map(choice -> Dto.of(
                                "allowableValue",
                                Dto.of("value", choice.value()).with("displayName", choice.label()))
                        .with("canRead", true))
                .toList();
        return Dto.of("displayName", doc.name())
                .with("description", doc.text())
                .with("defaultValue", doc.defaultValue())
                .with("required", doc.required())
                .with("sensitive", doc.sensitive())
                .with("dynamic", false)
                .with("supportsEl", doc.expressions() != Description.Expressions.NONE)
                .with("allowableValues", choices.isEmpty() ? null : choices);
    }
}
