package dev.millrace.flow.catalog;

import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a component's class declares about how it is made. A class that breaks the rules throws IllegalStateException. */
public final class Blueprint {
    private final Constructor<?> constructor;
    private final List<Setting> fields;
    private final List<Setting> settings = new ArrayList<>();
    private final Map<String, Setting> byKey = new HashMap<>();
    private @Nullable Setting dynamic;
    private final List<Setting> prefixed = new ArrayList<>();
    private final List<NoEffect> noEffect = new ArrayList<>();
    private final List<Unsupported> unsupported = new ArrayList<>();

    Blueprint(Class<?> type) {
        constructor = constructorOf(type);
        Class<?> record = settingsRecord();
        fields = record == null ? List.of() : Setting.allOf(record, List.of());
        collect(type, List.of());
        if (record != null) collect(record, fields);
        for (Setting setting : settings) {
            for (String key : setting.keys()) byKey.putIfAbsent(key, setting);
            if (setting.is(Dynamic.class)) dynamic = setting;
        }
    }

    /** It takes the {@link #settingsRecord}, if there is one. */
    public Constructor<?> constructor() {
        return constructor;
    }

    public @Nullable Class<?> settingsRecord() {
        return constructor.getParameterCount() == 0 ? null : constructor.getParameterTypes()[0];
    }

    /** The components of the settings record. */
    public List<Setting> fields() {
        return fields;
    }

    /** As {@link #fields}, with the settings of included records in their place, and without those that go by a prefix. */
    public List<Setting> settings() {
        return Collections.unmodifiableList(settings);
    }

    /** The properties, each under every key that it has had. */
    Map<String, Setting> byKey() {
        return byKey;
    }

    /** The setting that collects a property that a user has named so; null if it takes none. */
    public @Nullable Setting dynamic(String key) {
        for (Setting setting : prefixed) {
            if (key.startsWith(setting.prefix())) return setting;
        }
        return dynamic;
    }

    /** The dynamic settings that go by a prefix. */
    public List<Setting> prefixed() {
        return Collections.unmodifiableList(prefixed);
    }

    public List<NoEffect> noEffect() {
        return Collections.unmodifiableList(noEffect);
    }

    public List<Unsupported> unsupported() {
        return Collections.unmodifiableList(unsupported);
    }

    /** The property that a condition depends on. */
    public Setting subjectOf(When condition) {
        for (Setting setting : settings) {
            if (setting.keys().contains(condition.property())) return setting;
        }
        throw new IllegalStateException(
                "@When names \"" + condition.property() + "\", which is not one of the properties");
    }

    /** What must hold for a setting to be active, as clauses. */
    public List<String> conditionsInWords(Setting setting) {
        var clauses = new ArrayList<String>();
        for (When condition : setting.conditions()) {
            Setting other = subjectOf(condition);
            String values =
                    Stream.of(condition.is()).map(other::stored).collect(Collectors.joining("\" or \"", "\"", "\""));
            clauses.add("\"" + other.name() + "\" is " + (condition.is().length == 0 ? "set" : values));
        }
        return List.copyOf(clauses);
    }

    private void collect(Class<?> owner, List<Setting> ownSettings) {
        noEffect.addAll(List.of(owner.getAnnotationsByType(NoEffect.class)));
        unsupported.addAll(List.of(owner.getAnnotationsByType(Unsupported.class)));
        for (Setting setting : ownSettings) {
            if (setting.is(Include.class)) collect(setting.field().getType(), setting.included());
            else if (setting.prefix().isEmpty()) settings.add(setting);
            else prefixed.add(setting);
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        // A class that is not public, such as a test's, has an implicit constructor that is not public either.
        boolean open = Modifier.isPublic(type.getModifiers());
        Constructor<?> found = null;
        for (Constructor<?> candidate : open ? type.getConstructors() : type.getDeclaredConstructors()) {
            Class<?>[] parameters = candidate.getParameterTypes();
            if (parameters.length == 1 && parameters[0].isRecord()) return candidate;
            if (parameters.length == 0) found = candidate;
        }
        if (found != null) return found;
        throw new IllegalStateException(
                type.getName() + " needs a public constructor that takes a settings record, or nothing");
    }
}
