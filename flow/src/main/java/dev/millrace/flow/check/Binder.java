package dev.millrace.flow.check;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.Severity;
import dev.millrace.api.Step;
import dev.millrace.api.setting.AnnotationData;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.expression.Uncompiled;
import dev.millrace.flow.catalog.Blueprint;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.PropertyValue;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one component from its properties, reporting all that is wrong with them. */
final class Binder {
    /** Finds the service that a property names. */
    interface ServiceFinder {
        /**
         * @return null if the service has problems of its own, which have been reported
         * @throws BadDataException if there is none of that name and type
         */
        @Nullable
        Service find(String reference, Class<?> type);
    }

    /** The value of a setting whose problem has been reported. */
    private static final Object INVALID = new Object();

    private final Blueprint blueprint;
    private final Configuration configuration;
    private final Scope scope;
    private final Subject subject;
    private final ServiceFinder services;
    private final GivenProperties given;
    private final Map<String, PropertyValue> dynamic;
    private final Map<Setting, Optional<Object>> bound = new HashMap<>();
    private final List<String> secrets = new ArrayList<>();
    private Object[] arguments = {};

    Binder(Blueprint blueprint, Configuration configuration, Scope scope, Subject subject, ServiceFinder services) {
        this.blueprint = blueprint;
        this.configuration = configuration;
        this.scope = scope;
        this.subject = subject;
        this.services = services;
        this.given = new GivenProperties(configuration.properties(), blueprint, subject);
        this.dynamic = given.dynamic();
    }

    /** The component, or null if its settings do not allow one to be made. */
    @Nullable
    Object bind() {
        for (Unsupported lacking : blueprint.unsupported()) refuseIfSet(lacking);
        Class<?> record = blueprint.settingsRecord();
        if (record != null) arguments = new Object[] {fill(record, blueprint.fields())};
        Object component = construct(blueprint.constructor(), arguments);
        return component == INVALID ? null : component;
    }

    /** Makes further steps with the settings that {@link #bind} has accepted. */
    Supplier<Step> maker() {
        Constructor<?> constructor = blueprint.constructor();
        Object[] accepted = arguments;
        return () -> {
            try {
                return (Step) constructor.newInstance(accepted);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(constructor + " refused settings that it had accepted", e);
            }
        };
    }

    private void refuseIfSet(Unsupported lacking) {
        PropertyValue value = given.find(List.of(lacking.value()));
        if (value == null) return;
        try {
            String text = new PropertyText(requireNonNull(value.text()), true, scope)
                    .plain()
                    .strip();
            if (text.isEmpty() || Stream.of(lacking.unless()).anyMatch(text::equalsIgnoreCase)) return;
            refuse(lacking.value()[0], value.location(), "Millrace does not support it. " + lacking.advice());
        } catch (BadDataException e) {
            refuse(lacking.value()[0], value.location(), explain(e, true));
        }
    }

    private Object fill(Class<?> record, List<Setting> fields) {
        RecordComponent[] components = record.getRecordComponents();
        var types = new Class<?>[components.length];
        var values = new @Nullable Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            values[i] = valueOf(fields.get(i));
        }
        try {
            return construct(record.getDeclaredConstructor(types), values);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("a record has a canonical constructor", e);
        }
    }

    private @Nullable Object valueOf(Setting setting) {
        // Not computeIfAbsent: a setting's conditions bind others.
        Optional<Object> value = bound.get(setting);
        if (value == null) {
            value = Optional.ofNullable(bind(setting));
            bound.put(setting, value);
        }
        return value.orElse(null);
    }

    private @Nullable Object bind(Setting setting) {
        boolean active = isActive(setting);
        if (setting.is(Include.class)) {
            return active || !setting.isNullable() ? fill(setting.field().getType(), setting.included()) : null;
        }
        if (setting.is(Dynamic.class)) return dynamicValues(setting, active ? dynamic : Map.of());
        if (setting.is(AnnotationData.class)) return active ? annotationData(setting) : null;

        PropertyValue written = active ? given.find(setting.keys()) : null;
        Object value = written == null ? null : read(setting, setting.name(), written);
        String fallback = setting.defaultText();
        if (value == null && fallback != null) value = read(setting, setting.name(), PropertyValue.of(fallback));
        if (value != null || !active || !setting.isRequired()) return value;
        return refuse(setting.name(), given.locate(setting.keys()), whyRequired(setting));
    }

    private String whyRequired(Setting setting) {
        String conditions = String.join(" and ", blueprint.conditionsInWords(setting));
        String message = "it is required" + (conditions.isEmpty() ? "" : " when " + conditions);
        return message
                + (setting.type() == Secret.class
                        ? ". Exports leave sensitive values out: set it to a sensitive parameter, and give that as name=value."
                        : ". Give it a value.");
    }

    private boolean isActive(Setting setting) {
        for (When condition : setting.conditions()) {
            Setting other = blueprint.subjectOf(condition);
            Object value = isActive(other) ? valueOf(other) : null;
            if (value instanceof Expression<?> expression) {
                // What an expression will give is not known yet, so all that depends on it must be ready.
                if (expression.constant().isEmpty()) continue;
                value = expression.constant().get();
            }
            if (value == null || value == INVALID) return false;
            String name = value instanceof Enum<?> constant ? constant.name() : value.toString();
            if (condition.is().length > 0 && !List.of(condition.is()).contains(name)) return false;
        }
        return true;
    }

    private Object dynamicValues(Setting setting, Map<String, PropertyValue> properties) {
        var values = new LinkedHashMap<Object, Object>();
        for (var entry : properties.entrySet()) {
            if (!setting.equals(blueprint.dynamic(entry.getKey()))) continue;
            Object value = read(setting, entry.getKey(), entry.getValue());
            String name = entry.getKey().substring(setting.prefix().length());
            if (value != null) values.put(setting.namesRoutes() ? new Route(name) : name, value);
        }
        return values.containsValue(INVALID) ? INVALID : Collections.unmodifiableSequencedMap(values);
    }

    private @Nullable Object annotationData(Setting setting) {
        String data = configuration.annotationData();
        if (data == null || data.isBlank()) return null;
        if (setting.type() == Uncompiled.class) return new PropertyText(data, false, scope).uncompiled();
        try {
            return setting.conversion().apply(data);
        } catch (BadDataException e) {
            return refuse(setting.name(), Location.NOWHERE, explain(e, false));
        }
    }

    /** Converts one value; null if it comes to nothing. */
    private @Nullable Object read(Setting setting, String name, PropertyValue value) {
        boolean sensitive = setting.type() == Secret.class
                || (setting.is(Dynamic.class) && value.sensitive() && !setting.isCondition());
        var text = new PropertyText(requireNonNull(value.text()), sensitive, scope);
        try {
            Optional<Parameter> unset = text.unsetParameter();
            if (unset.isPresent()) return withoutValue(setting, name, value.location(), unset.get());
            if (setting.isService()) return service(setting, text);
            Object result = text.bind(setting, setting.conversion());
            secrets.addAll(text.secrets());
            for (String empty : text.emptyParameters())
                subject.report(
                        Severity.WARN, name, value.location(), lacksValue(empty, ", so it counts as empty text."));
            return result;
        } catch (ParameterValues.UnreadException e) {
            subject.report(Severity.WARN, name, value.location(), String.valueOf(e.getMessage()));
            return INVALID;
        } catch (BadDataException e) {
            return refuse(name, value.location(), explain(e, sensitive));
        }
    }

    private @Nullable Object withoutValue(Setting setting, String name, Location location, Parameter parameter) {
        if (setting.isRequired()) return refuse(name, location, lacksValue(parameter.name(), "."));
        subject.report(
                Severity.WARN, name, location, lacksValue(parameter.name(), ", so the property counts as unset."));
        return null;
    }

    private static String lacksValue(String parameter, String consequence) {
        return "the parameter \"" + parameter + "\" has no value" + consequence + " Give it one, as \"" + parameter
                + "=...\" after the flow's name.";
    }

    private @Nullable Object service(Setting setting, PropertyText text) {
        String reference = text.plain();
        if (reference.isEmpty()) return null;
        Service service = services.find(reference, setting.type());
        return service == null ? INVALID : text.bind(setting, unused -> service);
    }

    private Object construct(Constructor<?> constructor, @Nullable Object[] arguments) {
        for (Object argument : arguments) {
            if (argument == INVALID) return INVALID;
        }
        try {
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            return switch (requireNonNull(e.getCause())) {
                case SettingException wrong ->
                    refuse(wrong.property(), given.locate(keysOf(wrong.property())), mask(wrong.getMessage()));
                case BadDataException wrong -> refuse(null, Location.NOWHERE, mask(wrong.getMessage()));
                case Throwable bug -> refuse(null, Location.NOWHERE, "it cannot be set up: " + mask(bug.toString()));
            };
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new IllegalStateException(
                    "cannot call " + constructor + "; an inactive setting needs @Default or @Nullable", e);
        }
    }

    private List<String> keysOf(String property) {
        for (Setting setting : blueprint.settings()) {
            if (setting.keys().contains(property)) return setting.keys();
        }
        return List.of(property);
    }

    private static String explain(RuntimeException e, boolean sensitive) {
        return sensitive && !(e instanceof PropertyText.ReferenceException)
                ? "the value is not valid. The cause is not shown, as it would quote a sensitive value."
                : String.valueOf(e.getMessage());
    }

    /** A component's own message may quote what it was given. */
    private String mask(@Nullable String message) {
        String masked = String.valueOf(message);
        for (String secret : secrets) {
            if (!secret.isEmpty()) masked = masked.replace(secret, new Secret(secret).toString());
        }
        return masked;
    }

    private Object refuse(@Nullable String property, Location location, String message) {
        subject.report(Severity.ERROR, property, location, message);
        return INVALID;
    }
}
