package dev.millrace.server.flow;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.edit.EditException;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.text.Hints;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives an element the settings that a request names. */
final class ElementPatch {
    private final ElementChanges set;
    private final Catalog catalog;
    private final UnaryOperator<String> ids;

    /** @param ids turns the batch's refs into ids, and leaves other text as it is */
    ElementPatch(ElementChanges set, Catalog catalog, UnaryOperator<String> ids) {
        this.set = set;
        this.catalog = catalog;
        this.ids = ids;
    }

    Element applyTo(Element element) {
        refuseStrangers(ElementKind.of(element));
        Element changed = switch (element) {
            case ProcessorSpec it ->
                new ProcessorSpec(
                        it.header(),
                        configuration(it.configuration()),
                        it.options(),
                        distinct(set.terminated(), it.terminated()),
                        distinct(set.retried(), it.retried()));
            case ServiceSpec it -> it.with(configuration(it.configuration()));
            case Connection it -> connection(it);
            case Group it -> group(it);
            case Label it ->
                new Label(
                        it.header(),
                        requireNonNullElse(set.text(), it.text()),
                        requireNonNullElse(set.width(), it.width()),
                        requireNonNullElse(set.height(), it.height()));
            default -> element;
        };
        return changed.with(header(element.header())).with(options(element));
    }

    private void refuseStrangers(ElementKind kind) {
        boolean isComponent = kind == ElementKind.PROCESSOR || kind == ElementKind.SERVICE;
        refuseUnless(
                isComponent,
                "a processor or a service",
                set.component(),
                set.properties(),
                set.sensitive(),
                set.annotationData());
        refuseUnless(kind == ElementKind.PROCESSOR, "a processor", set.terminated(), set.retried());
        refuseUnless(
                kind == ElementKind.CONNECTION,
                "a connection",
                set.from(),
                set.to(),
                set.routes(),
                set.prioritizers(),
                set.bends());
        refuseUnless(kind == ElementKind.LABEL, "a label", set.text(), set.width(), set.height());
        refuseUnless(kind == ElementKind.GROUP, "a group", set.parameterContext(), set.variables());
    }

    private static void refuseUnless(boolean fits, String owner, @Nullable Object... settings) {
        if (!fits && Stream.of(settings).anyMatch(Objects::nonNull))
            throw new EditException("It sets something that only " + owner + " has. Leave that out.");
    }

    private Header header(Header old) {
        Point position = set.position();
        return new Header(
                old.id(),
                requireNonNullElse(set.name(), old.name()),
                requireNonNullElse(set.comments(), old.comments()),
                position == null ? old.position() : position.position(),
                requireNonNullElse(set.style(), old.style()),
                old.location());
    }

    private Options options(Element element) {
        Options options = element.options();
        if (set.options() == null) return options;
        List<Option<?>> known = ElementKind.of(element).options();
        for (var given : set.options().entrySet()) {
            Option<?> option = known.stream()
                    .filter(each -> each.name().equals(given.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new EditException("There is no option \"" + given.getKey() + "\" here. "
                            + Hints.nearestOrAll(
                                    given.getKey(),
                                    known.stream().map(Option::name).toList())));
            options = options.with(option, option.spelled(requireNonNullElse(given.getValue(), option.defaultText())));
        }
        return options;
    }

    private Configuration configuration(Configuration old) {
        String type = requireNonNullElse(set.component(), old.type());
        String data = set.annotationData() == null ? old.annotationData() : emptyAsNull(set.annotationData());
        var configuration =
                new Configuration(type, type.equals(old.type()) ? old.bundle() : null, old.properties(), data);
        Declarations declared = Declarations.of(configuration, catalog);
        var properties = new LinkedHashMap<>(old.properties());
        if (set.properties() != null) set.properties().forEach((name, text) -> put(properties, name, text, declared));
        List<String> sensitive = set.sensitive();
        if (sensitive != null) {
            properties.replaceAll((key, value) -> declared != null && declared.isDeclared(key)
                    ? value
                    : new PropertyValue(value.text(), sensitive.contains(key), value.builtIn(), value.location()));
        }
        return configuration.withProperties(properties);
    }

    private void put(
            Map<String, PropertyValue> properties,
            String name,
            @Nullable String text,
            @Nullable Declarations declared) {
        if (name.isBlank()) throw new EditException("A property needs a name.");
        List<String> synonyms = declared == null ? List.of(name) : declared.synonyms(name);
        String key =
                synonyms.stream().filter(properties::containsKey).findFirst().orElse(synonyms.getFirst());
        properties.keySet().removeIf(other -> synonyms.contains(other) && (text == null || !other.equals(key)));
        if (text == null) return;
        String value = declared != null && declared.isService(name) ? ids.apply(text) : text;
        properties.put(key, properties.getOrDefault(key, PropertyValue.of(null)).withText(value));
    }

    private Connection connection(Connection old) {
        List<Point> bends = set.bends();
        return new Connection(
                old.header(),
                end(set.from(), old.from()),
                end(set.to(), old.to()),
                distinct(set.routes(), old.routes()),
                old.options(),
                distinct(set.prioritizers(), old.prioritizers()),
                bends == null
                        ? old.bends()
                        : bends.stream().map(Point::position).toList());
    }

    private Connection.End end(@Nullable String given, Connection.End old) {
        return given == null || ids.apply(given).equals(old.id()) ? old : new Connection.End(ids.apply(given), null);
    }

    private Group group(Group old) {
        String context = set.parameterContext();
        return old.withParameterContext(context == null ? old.parameterContext() : emptyAsNull(context))
                .withVariables(requireNonNullElse(set.variables(), old.variables()));
    }

    private static List<String> distinct(@Nullable List<String> given, List<String> old) {
        return given == null ? old : given.stream().distinct().toList();
    }

    static @Nullable String emptyAsNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
