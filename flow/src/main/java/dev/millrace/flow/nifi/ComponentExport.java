package dev.millrace.flow.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.flow.catalog.Blueprint;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.text.SecretText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes what one processor or service is and how it is set, in the words of NiFi 2.3.0. */
final class ComponentExport {
    private static final String VERSION = "2.3.0";

    private final Element owner;
    private final Configuration configuration;
    private final Site site;
    private final ContextExport contexts;
    private final List<Problem> notes;
    private final Map<String, PropertyValue> unwritten;
    private final Fields properties = new Fields();
    private final Fields descriptors = new Fields();

    ComponentExport(
            Element owner, Configuration configuration, Site site, ContextExport contexts, List<Problem> notes) {
        this.owner = owner;
        this.configuration = configuration;
        this.site = site;
        this.contexts = contexts;
        this.notes = notes;
        this.unwritten = new LinkedHashMap<>(configuration.properties());
    }

    Fields write(Fields fields, Catalog catalog) {
        ComponentType type = Placeholders.usableType(configuration, catalog);
        if (type == null) placeholder(fields);
        else known(type, fields);
        return fields.put("properties", properties)
                .put("propertyDescriptors", descriptors)
                .putIfGiven("annotationData", configuration.annotationData());
    }

    private void placeholder(Fields fields) {
        fields.put("type", configuration.type()).put("bundle", bundle(configuration.bundle()));
        unwritten.forEach((key, value) -> {
            String text = value.text();
            if (text == null && !value.sensitive()) return;
            // Without the component, only its value shows that a property names a service.
            boolean isService = text != null
                    && (site.serviceWithId(text).isPresent()
                            || site.flow().externalServices().containsKey(text));
            add(key, key, text, isService, value.sensitive(), !value.builtIn());
        });
    }

    private void known(ComponentType type, Fields fields) {
        Component names = type.load().getAnnotation(Component.class);
        boolean inNifi = type.nifiType().isPresent();
        if (!inNifi) note(null, "only Millrace has this component, so NiFi will show it as missing.");
        fields.put("type", type.nifiType().orElse(type.className()))
                .put(
                        "bundle",
                        bundle(inNifi ? new Configuration.Bundle("org.apache.nifi", names.bundle(), VERSION) : null));

        Blueprint blueprint = type.blueprint();
        for (Setting setting : blueprint.settings()) {
            if (setting.is(Property.class)) declared(setting, fields);
        }
        for (NoEffect tuning : blueprint.noEffect()) passOn(List.of(tuning.value()), List.of());
        for (Unsupported lacking : blueprint.unsupported()) passOn(List.of(lacking.value()), List.of(lacking.unless()));
        for (var entry : unwritten.entrySet()) {
            PropertyValue value = entry.getValue();
            if (value.text() == null && (!value.sensitive() || value.builtIn())) continue;
            Setting dynamic = blueprint.dynamic(entry.getKey());
            boolean sensitive = value.sensitive() || (dynamic != null && dynamic.type() == Secret.class);
            add(
                    entry.getKey(),
                    entry.getKey(),
                    value.text(),
                    dynamic != null && dynamic.isService(),
                    sensitive,
                    !value.builtIn());
        }
    }

    /** Defaults are written too, since a later release may have others. */
    private void declared(Setting setting, Fields fields) {
        Property property = setting.field().getAnnotation(Property.class);
        boolean sensitive = setting.type() == Secret.class
                || setting.keys().stream().map(unwritten::get).anyMatch(value -> value != null && value.sensitive());
        PropertyValue given = take(setting.keys());
        // An empty default stands for none: NiFi refuses the empty text for many properties.
        String fallback = sensitive || "".equals(setting.defaultText()) ? null : setting.defaultText();
        String text = given == null ? fallback : stored(setting, requireNonNull(given.text()));
        if (property.since() != Property.Since.NIFI_2_3 && Objects.equals(text, fallback)) return;
        if (property.since() == Property.Since.MILLRACE) {
            note(setting.name(), "only Millrace has it. NiFi will pass over it.");
            fields.object(NifiExtras.FIELD)
                    .object(NifiExtras.PROPERTIES)
                    .put(setting.name(), shown(setting.name(), text, sensitive));
            return;
        }
        if (property.since() == Property.Since.LATER_NIFI)
            note(setting.name(), "NiFi " + VERSION + " lacks it. Use a later release.");
        String key = property.nifi23().isEmpty() ? property.value() : property.nifi23();
        add(key, setting.name(), text, setting.isService(), sensitive, false);
    }

    /** A property of NiFi's that Millrace does not act on. Its second key, if it has one, is the one in 2.3.0. */
    private void passOn(List<String> keys, List<String> idleValues) {
        PropertyValue given = take(keys);
        if (given == null) return;
        String text = requireNonNull(given.text());
        if (text.isBlank() || idleValues.stream().anyMatch(text.strip()::equalsIgnoreCase)) return;
        add(
                keys.get(Math.min(1, keys.size() - 1)),
                keys.getFirst(),
                text,
                site.serviceWithId(text).isPresent(),
                given.sensitive(),
                false);
    }

    /** The value that is set under any of a property's keys. */
    private @Nullable PropertyValue take(List<String> keys) {
        PropertyValue found = null;
        for (String key : keys) {
            PropertyValue value = unwritten.remove(key);
            if (value == null || value.text() == null) continue;
            if (found == null) found = value;
            else if (!value.text().equals(found.text()))
                note(
                        keys.getFirst(),
                        "it is also set, to something else, under its older name \"" + key + "\". That was left out.");
        }
        return found;
    }

    /** NiFi takes only one spelling of a choice. */
    private static String stored(Setting setting, String text) {
        Class<?> type = setting.type();
        if (!type.isEnum() && type != boolean.class && type != Boolean.class) return text;
        try {
            Object value = setting.conversion().apply(text);
            if (value instanceof Enum<?> constant) return setting.stored(constant.name());
            // A few of NiFi's flags are True and False, as their defaults show.
            boolean capitalized = "True".equals(setting.defaultText()) || "False".equals(setting.defaultText());
            if (capitalized) return value.equals(true) ? "True" : "False";
            return value.toString();
        } catch (BadDataException referenceOrMistake) {
            return text;
        }
    }

    private void add(
            String key, String name, @Nullable String text, boolean isService, boolean sensitive, boolean dynamic) {
        String shown = shown(name, text, sensitive);
        properties.put(key, shown != null && isService ? serviceUuid(name, shown) : shown);
        descriptors
                .object(key)
                .put("name", key)
                .put("displayName", name)
                .put("identifiesControllerService", isService)
                .put("sensitive", sensitive)
                .put("dynamic", dynamic);
    }

    private @Nullable String shown(String name, @Nullable String text, boolean sensitive) {
        if (text == null || !sensitive || SecretText.revealsNothing(text)) return text;
        note(name, "it is sensitive, so its value was left out. Set it in NiFi.");
        return null;
    }

    private String serviceUuid(String property, String reference) {
        if (reference.isEmpty()) return reference;
        if (reference.contains("#{")) {
            contexts.usedAsService(reference, site);
            return reference;
        }
        Optional<String> uuid = site.service(reference).map(Site.Found::uuid);
        if (uuid.isEmpty()) note(property, "the flow lacks the service that it names. Choose one in NiFi.");
        return uuid.orElse(reference);
    }

    private static Fields bundle(Configuration.@Nullable Bundle known) {
        String unknown = NifiExtras.UNKNOWN_BUNDLE;
        Configuration.Bundle bundle =
                Objects.requireNonNullElse(known, new Configuration.Bundle(unknown, unknown, unknown));
        return new Fields()
                .put("group", bundle.group())
                .put("artifact", bundle.artifact())
                .put("version", bundle.version());
    }

    private void note(@Nullable String property, String message) {
        notes.add(site.note(owner, property, message));
    }
}
