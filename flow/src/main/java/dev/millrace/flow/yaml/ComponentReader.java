package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.text.Hints;
import java.util.LinkedHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the steps and services of one group. */
final class ComponentReader {
    private static final Pattern CLASS_NAME = Pattern.compile("(?:[\\w.$]*[.$])?[A-Z][\\w$]*");

    private final Layout layout;
    private final Habits habits;
    private final Consumer<ServiceSpec> services;

    /** @param services takes each service, also those written inside a property */
    ComponentReader(Layout layout, Habits habits, Consumer<ServiceSpec> services) {
        this.layout = layout;
        this.habits = habits;
        this.services = services;
    }

    /** Whether a key can be taken for a component's type. */
    static boolean isType(String key, Part part) {
        return !part.keys().contains(key) && CLASS_NAME.matcher(key).matches();
    }

    ProcessorSpec step(Yaml node, Header header) {
        return new ProcessorSpec(
                header,
                configuration(node, header, Part.STEP),
                Part.STEP.options(node, Options.DEFAULTS),
                node.get("terminate").names(),
                node.get("retry").names());
    }

    void service(Yaml node, Header header) {
        Configuration configuration = configuration(node, header, Part.SERVICE);
        services.accept(new ServiceSpec(header, configuration, Part.SERVICE.options(node, Options.DEFAULTS)));
    }

    private Configuration configuration(Yaml node, Header header, Part part) {
        Yaml typed = typeKey(node, part);
        if (typed == null) habits.noteTypeAsValue(header.id());
        var properties = new LinkedHashMap<String, PropertyValue>();
        for (Yaml property :
                (typed == null ? node.get("properties") : typed).fields().values())
            properties.put(property.key(), property(property, header));
        return new Configuration(
                typed == null ? node.get("type").requiredText() : typed.key(),
                bundle(node.get("bundle")),
                properties,
                node.get("annotation data").text());
    }

    /** The entry that names the type and holds the properties; null where those have keys of their own. */
    private static @Nullable Yaml typeKey(Yaml node, Part part) {
        Yaml typed = null;
        for (Yaml field : node.fields().values()) {
            if (part.keys().contains(field.key())) continue;
            boolean holdsProperties = field.isMap() || field.isEmpty() || field.isNullWord();
            if (typed != null || node.has("type") || !holdsProperties || !isType(field.key(), part))
                throw misplaced(field, part);
            typed = field;
        }
        if (typed == null && !node.has("type")) {
            throw node.unreadable("\"" + node.key() + "\" does not say which component it is. "
                    + "Under it, write the type as a key, such as \"GetFile:\", and the properties under that.");
        }
        if (typed != null && node.has("properties"))
            throw node.get("properties")
                    .unreadable("the properties belong directly under \"" + typed.key() + "\". Move them there.");
        return typed;
    }

    private static UnreadableFlowException misplaced(Yaml field, Part part) {
        if (Hints.nearest(field.key(), part.keys()).isPresent()) return field.unknown(part.keys());
        return field.unreadable("\"" + field.key() + "\" is not a key that can be used here. A component has one type, "
                + "with its properties indented under that. Beside the type go " + Hints.quoted(part.keys()) + ".");
    }

    private PropertyValue property(Yaml node, Header owner) {
        if (isService(node)) {
            var ids = Ids.inside(owner.id());
            String id = Layout.idOf(node, ids, ids.ofKey(node.key()));
            service(node, layout.header(node, id, owner.name() + " / " + node.key()));
            return new PropertyValue(id, false, false, node.location());
        }
        if (!isDetailed(node)) return new PropertyValue(node.text(), false, false, node.location());
        Part.PROPERTY.check(node);
        return new PropertyValue(
                node.get("value").text(),
                node.get("sensitive").flag(),
                node.get("built in").flag(),
                node.location());
    }

    /** Other maps are refused as text, since they are most often JSON that lacks its quotes. */
    private static boolean isService(Yaml node) {
        if (!node.isMap()) return false;
        if (node.has("type") && Part.SERVICE.keys().containsAll(node.fields().keySet()))
            return !isJson(node.get("type"));
        for (Yaml field : node.fields().values()) {
            if (isType(field.key(), Part.SERVICE) && field.form() != Yaml.Form.QUOTED) return true;
        }
        return false;
    }

    private static boolean isJson(Yaml type) {
        return type.isMap()
                || type.isList()
                || !CLASS_NAME.matcher(type.text("")).matches();
    }

    private static boolean isDetailed(Yaml node) {
        return node.isMap() && (node.has("sensitive") || node.has("built in"));
    }

    private static Configuration.@Nullable Bundle bundle(Yaml node) {
        if (node.isEmpty()) return null;
        Part.BUNDLE.check(node);
        return new Configuration.Bundle(
                node.get("group").text(""),
                node.get("artifact").text(""),
                node.get("version").text(""));
    }
}
