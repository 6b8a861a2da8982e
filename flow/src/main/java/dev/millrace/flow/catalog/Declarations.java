package dev.millrace.flow.catalog;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.text.Choices;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a component's declarations say about the properties that a flow gives it. */
public final class Declarations {
    private final Blueprint blueprint;
    private final Map<String, PropertyValue> given;
    private final Map<String, Setting> byKey;

    private Declarations(Blueprint blueprint, Map<String, PropertyValue> given) {
        this.blueprint = blueprint;
        this.given = given;
        this.byKey = blueprint.byKey();
    }

    /** Null if the catalog lacks the component, or it cannot be loaded. */
    public static @Nullable Declarations of(Configuration given, Catalog catalog) {
        try {
            ComponentType type = catalog.find(given.type()).orElse(null);
            return type == null ? null : new Declarations(type.blueprint(), given.properties());
        } catch (LinkageError | TypeNotPresentException | IllegalStateException leftForThePlanner) {
            return null;
        }
    }

    /** All the keys that mean the same property as this one. */
    public List<String> synonyms(String key) {
        Setting setting = byKey.get(key);
        return setting == null ? List.of(key) : setting.keys();
    }

    public boolean isDeclared(String key) {
        return byKey.containsKey(key);
    }

    public boolean isSecret(String key) {
        Setting setting = settingOf(key);
        return setting != null && setting.type() == Secret.class;
    }

    public boolean isService(String key) {
        Setting setting = settingOf(key);
        return setting != null && setting.isService();
    }

    /** Whether it is a dynamic property whose name is that of a relationship. */
    public boolean namesRoute(String key) {
        Setting setting = settingOf(key);
        return setting != null && setting.namesRoutes();
    }

    /** The declared properties in their order, then the others. */
    public int rank(String key) {
        return isDeclared(key) ? blueprint.settings().indexOf(byKey.get(key)) : Integer.MAX_VALUE;
    }

    /** Today's name. A property that is set to different values under two names keeps both, for the planner to report. */
    public String name(String key) {
        Setting setting = byKey.get(key);
        return setting == null || texts(setting).size() > 1 ? key : setting.name();
    }

    /** Whether another property has a value that keeps this one from being read. */
    public boolean isInactive(String key) {
        Setting setting = byKey.get(key);
        return setting != null && !mayBeActive(setting);
    }

    /** Whether leaving it out changes nothing, whatever the other properties are. */
    public boolean isIdle(String key, String text) {
        Setting setting = byKey.get(key);
        if (setting != null) return isDefault(setting, text) && texts(setting).size() == 1;
        for (NoEffect ignored : blueprint.noEffect()) {
            if (List.of(ignored.value()).contains(key)) return true;
        }
        for (Unsupported lacking : blueprint.unsupported()) {
            if (List.of(lacking.value()).contains(key))
                return text.isBlank() || Stream.of(lacking.unless()).anyMatch(text.strip()::equalsIgnoreCase);
        }
        return false;
    }

    /** The label of a choice; any other text as it is. */
    public String readable(String key, String text) {
        Setting setting = byKey.get(key);
        if (setting == null || !setting.type().isEnum()) return text;
        String meant = meaning(setting, text);
        for (Choices.Entry entry : Choices.of(setting.type()).entries()) {
            // Two choices may share a label.
            if (entry.constant().name().equals(meant) && Objects.equals(meaning(setting, entry.label()), meant))
                return entry.label();
        }
        return text;
    }

    /** What NiFi stores for a choice or a truth value; any other text as it is. */
    public String stored(String key, String text) {
        Setting setting = byKey.get(key);
        if (setting == null) return text;
        String meant = meaning(setting, text);
        return meant == null ? text : setting.stored(meant);
    }

    private @Nullable Setting settingOf(String key) {
        return byKey.getOrDefault(key, blueprint.dynamic(key));
    }

    private boolean isDefault(Setting setting, String text) {
        String fallback = setting.defaultText();
        if (fallback == null) return false;
        String meant = meaning(setting, text);
        return text.equals(fallback) || (meant != null && meant.equals(meaning(setting, fallback)));
    }

    /** False only if that holds whatever the parameters and the FlowFiles are. */
    private boolean mayBeActive(Setting setting) {
        for (When condition : setting.conditions()) {
            Setting other = blueprint.subjectOf(condition);
            Set<String> texts = texts(other);
            if (texts.size() > 1) continue;
            String text =
                    texts.isEmpty() ? other.defaultText() : texts.iterator().next();
            if (text == null || !mayBeActive(other)) return false;
            String meant = meaning(other, text);
            if (meant != null
                    && condition.is().length > 0
                    && !List.of(condition.is()).contains(meant)) return false;
        }
        return true;
    }

    /** The value as a condition names it; null unless it is a choice or a truth value that is known now. */
    private static @Nullable String meaning(Setting setting, String text) {
        Class<?> type = setting.type();
        boolean named = type.isEnum() || type == boolean.class || type == Boolean.class;
        if (!named || text.contains("#{") || text.contains("${")) return null;
        try {
            Object value = setting.conversion().apply(text);
            return value instanceof Enum<?> constant ? constant.name() : value.toString();
        } catch (BadDataException leftForThePlanner) {
            return null;
        }
    }

    private Set<String> texts(Setting setting) {
        var texts = new HashSet<String>();
        for (String key : setting.keys()) {
            PropertyValue value = given.get(key);
            if (value != null && value.text() != null) texts.add(value.text());
        }
        return texts;
    }
}
