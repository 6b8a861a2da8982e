package dev.millrace.flow.diff;

import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.flow.catalog.Blueprint;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.model.Configuration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A component's properties under today's names, with their defaults, and without those that have no effect. */
final class PropertyValues {
    private static final Pattern ONE_PARAMETER = Pattern.compile("#\\{[^{}]+}");

    private final Outline outline;
    private final Item item;
    private final Configuration configuration;
    private final Map<String, String> unclaimed = new LinkedHashMap<>();
    private final Map<String, Value> values = new LinkedHashMap<>();

    PropertyValues(Outline outline, Item item, Configuration configuration) {
        this.outline = outline;
        this.item = item;
        this.configuration = configuration;
        configuration.properties().forEach((key, value) -> {
            if (value.text() != null) unclaimed.put(key, value.text());
        });
    }

    Map<String, Value> all() {
        Optional<ComponentType> known = outline.catalog().find(configuration.type());
        known.ifPresent(type -> claim(type.blueprint()));
        unclaimed.forEach((key, text) -> {
            Item service = known.isPresent() ? null : service(text);
            Class<?> type = known.isPresent() ? String.class : Value.typeSuggestedBy(key);
            // Quoted, so that a name that a user chose is not taken for an option.
            values.put(
                    "\"" + key + "\"", service != null ? Value.of(service) : guarded(key, Value.of(text, type, null)));
        });
        String advanced = configuration.annotationData();
        if (advanced != null && !advanced.isBlank()) values.put("Advanced", Value.text(advanced.strip()));
        return values;
    }

    private void claim(Blueprint blueprint) {
        for (Setting setting : blueprint.settings()) {
            if (setting.is(Property.class)) claim(setting);
        }
        blueprint.settings().stream()
                .filter(setting -> !isActive(setting, blueprint))
                .toList()
                .forEach(setting -> values.remove(setting.name()));
        for (NoEffect ignored : blueprint.noEffect()) List.of(ignored.value()).forEach(unclaimed::remove);
        for (Unsupported lacking : blueprint.unsupported()) {
            for (String key : lacking.value()) {
                String text = unclaimed.remove(key);
                if (text == null
                        || text.isBlank()
                        || Stream.of(lacking.unless()).anyMatch(text.strip()::equalsIgnoreCase)) continue;
                values.put(lacking.value()[0], guarded(key, Value.text(text)));
            }
        }
    }

    private void claim(Setting setting) {
        String fallback = setting.defaultText();
        if (fallback != null) values.put(setting.name(), Value.of(fallback, setting.type(), fallback));
        // The newest key goes last, and wins.
        for (String key : setting.keys().reversed()) {
            String text = unclaimed.remove(key);
            if (text == null) continue;
            Item service = setting.isService() ? service(text) : null;
            if (setting.isService()) text = outline.flow().externalServices().getOrDefault(text, text);
            values.put(
                    setting.name(),
                    service != null ? Value.of(service) : guarded(key, Value.of(text, setting.type(), fallback)));
        }
    }

    private boolean isActive(Setting setting, Blueprint blueprint) {
        for (When condition : setting.conditions()) {
            Setting other = blueprint.subjectOf(condition);
            Value value = values.get(other.name());
            if (value == null || !isActive(other, blueprint)) return false;
            boolean undecided = value.written().contains("{");
            if (!undecided
                    && condition.is().length > 0
                    && !List.of(condition.is()).contains(value.meaning())) return false;
        }
        return true;
    }

    private @Nullable Item service(String reference) {
        Item found = item.service(reference);
        return found != null
                ? found
                : item.service(outline.flow().externalServices().getOrDefault(reference, reference));
    }

    private Value guarded(String key, Value value) {
        return value.secretIf(outline.secrets().isSensitive(configuration, key)
                && !ONE_PARAMETER.matcher(value.written()).matches());
    }
}
