package dev.millrace.flow.catalog;

import dev.millrace.api.Gatherer;
import dev.millrace.api.Processor;
import dev.millrace.api.Service;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Writes;
import dev.millrace.flow.text.Choices;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A component's documentation, from its annotations and comments. The texts are Markdown.
 *
 * @param shapes such as {@code source}, {@code processor} or {@code service}
 * @param dynamic what the properties that users name are for; null if it takes none
 * @param routes by name, what takes each route
 * @param writes by name, what each attribute that it writes holds
 */
public record Description(
        String name,
        List<String> shapes,
        String text,
        List<PropertyDoc> properties,
        @Nullable PropertyDoc dynamic,
        List<Remark> noEffect,
        List<Remark> unsupported,
        Map<String, String> routes,
        Map<String, String> writes) {

    private static final List<Class<?>> SHAPES =
            List.of(Source.class, Processor.class, Gatherer.class, Sink.class, Service.class);

    /**
     * @param keys every key that a flow may store it under, the newest first
     * @param type the simple name of the value's class, or of the service's interface
     * @param conditions what must hold for it to be read, as clauses
     */
    public record PropertyDoc(
            String name,
            List<String> keys,
            String text,
            String type,
            @Nullable String defaultValue,
            boolean required,
            boolean sensitive,
            Expressions expressions,
            List<ChoiceDoc> choices,
            List<String> conditions) {}

    /** What Expression Language in a property can see. */
    public enum Expressions {
        NONE,
        ENVIRONMENT,
        FLOWFILE
    }

    public record ChoiceDoc(String value, String label, String text) {}

    /** Why one of NiFi's properties has no effect, or what to do without it. */
    public record Remark(List<String> keys, String text) {}

    /** The first sentence. */
    public String summary() {
        return text.split("(?<=\\.)\\s", 2)[0];
    }

    static Description of(ComponentType type, Comments comments) {
        Class<?> loaded = type.load();
        Blueprint blueprint = type.blueprint();
        var properties = new ArrayList<PropertyDoc>();
        PropertyDoc dynamic = null;
        for (Setting setting : blueprint.settings()) {
            if (setting.is(Dynamic.class)) dynamic = document(setting, blueprint, comments);
            else properties.add(document(setting, blueprint, comments));
        }
        return new Description(
                type.name(),
                SHAPES.stream()
                        .filter(shape -> shape.isAssignableFrom(loaded))
                        .map(shape -> shape.getSimpleName().toLowerCase(Locale.ROOT))
                        .toList(),
                comments.of(loaded),
                List.copyOf(properties),
                dynamic,
                blueprint.noEffect().stream()
                        .map(each -> new Remark(List.of(each.value()), each.because()))
                        .toList(),
                blueprint.unsupported().stream()
                        .map(each -> new Remark(List.of(each.value()), each.advice()))
                        .toList(),
                routes(loaded.getAnnotation(Component.class)),
                writes(loaded, comments));
    }

    private static PropertyDoc document(Setting setting, Blueprint blueprint, Comments comments) {
        Class<?> type = setting.type();
        var choices = new ArrayList<ChoiceDoc>();
        for (Choices.Entry entry : type.isEnum() ? Choices.of(type).entries() : List.<Choices.Entry>of()) {
            choices.add(new ChoiceDoc(
                    entry.value(),
                    entry.label(),
                    comments.of(type, entry.constant().name())));
        }
        Expressions atLoad = setting.usesEnvironment() ? Expressions.ENVIRONMENT : Expressions.NONE;
        return new PropertyDoc(
                setting.name(),
                setting.keys(),
                comments.of(setting.field()),
                type.getSimpleName(),
                setting.defaultText(),
                setting.isRequired(),
                type == Secret.class,
                setting.isExpression() ? Expressions.FLOWFILE : atLoad,
                List.copyOf(choices),
                blueprint.conditionsInWords(setting));
    }

    private static Map<String, String> routes(@Nullable Component component) {
        var routes = new LinkedHashMap<String, String>();
        for (String route : component == null ? new String[0] : component.routes()) {
            String[] parts = route.split(": ", 2);
            routes.put(parts[0], parts.length > 1 ? parts[1] : "");
        }
        return Collections.unmodifiableMap(routes);
    }

    private static Map<String, String> writes(Class<?> component, Comments comments) {
        var writes = new LinkedHashMap<String, String>();
        var owners = new ArrayList<Class<?>>();
        for (Class<?> type = component; type != null; type = type.getSuperclass()) {
            owners.add(type);
            owners.addAll(List.of(type.getInterfaces()));
        }
        for (Class<?> owner : owners) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.isAnnotationPresent(Writes.class))
                    writes.put(constant(field), comments.of(owner, field.getName()));
            }
        }
        return Collections.unmodifiableMap(writes);
    }

    private static String constant(Field field) {
        try {
            field.setAccessible(true);
            return String.valueOf(field.get(null));
        } catch (IllegalAccessException e) {
            throw new LinkageError(field + " was made accessible", e);
        }
    }
}
