package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.flow.ElementChanges;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the {@code component} of a request into the settings of an edit. */
final class Changes {
    private final Adapter adapter;
    private final Scene scene;
    private final Map<String, Object> set = new LinkedHashMap<>();

    private Changes(Adapter adapter, Scene scene) {
        this.adapter = adapter;
        this.scene = scene;
    }

    /** @param old null for a new element */
    static ElementChanges of(Adapter adapter, Scene scene, Kind kind, @Nullable ElementView old, Sent component) {
        var changes = new Changes(adapter, scene);
        changes.read(kind, old, component);
        return Json.read(Json.MAPPER.writeValueAsBytes(changes.set), ElementChanges.class);
    }

    /** A processor's are one level down. */
    static Sent settingsIn(Sent component, Kind kind) {
        return kind == Kind.PROCESSOR ? component.get("config") : component;
    }

    private void read(Kind kind, @Nullable ElementView old, Sent component) {
        Sent settings = settingsIn(component, kind);
        copy("name", component.get("name"));
        copy("position", component.get("position"));
        copy("style", component.get("style"));
        copy("comments", settings.get("comments"));
        Map<String, String> options = OptionFields.in(settings, kind.own);
        if (!options.isEmpty()) set.put("options", options);
        switch (kind) {
            case PROCESSOR, SERVICE -> {
                if (old == null) copy("component", component.get("type").required());
                configuration(old, settings);
                copy("terminated", settings.get("autoTerminatedRelationships"));
                copy("retried", settings.get("retriedRelationships"));
            }
            case CONNECTION -> {
                end("from", component.get("source"));
                end("to", component.get("destination"));
                copy("routes", component.get("selectedRelationships"));
                copy("prioritizers", component.get("prioritizers"));
                copy("bends", component.get("bends"));
            }
            case GROUP -> context(old, component.get("parameterContext"));
            case LABEL -> {
                copy("text", component.get("label"));
                copy("width", component.get("width"));
                copy("height", component.get("height"));
            }
            default -> {}
        }
    }

    private void configuration(@Nullable ElementView old, Sent settings) {
        Map<String, @Nullable String> properties = adapter.types().changes(scene, old, settings.get("properties"));
        if (!properties.isEmpty()) set.put("properties", properties);
        copy("annotationData", settings.get("annotationData"));
        // Only ever more of them: a request names those that it sets, and a secret must not become plain for that.
        var sensitive = new ArrayList<>(
                old == null ? List.of() : requireNonNull(old.component()).sensitive());
        settings.get("sensitiveDynamicPropertyNames").list().forEach(name -> sensitive.add(name.requiredText()));
        if (settings.get("sensitiveDynamicPropertyNames").isGiven()) set.put("sensitive", sensitive);
    }

    private void end(String setting, Sent end) {
        if (!end.isGiven()) return;
        String uuid = end.get("id").requiredText();
        set.put(
                setting,
                scene.withUuid(uuid)
                        .orElseThrow(
                                () -> Refusal.badRequest("The " + end.name() + " " + uuid + " is not in the flow."))
                        .id());
    }

    /** A reference without an id takes the context away, and a new group has none unless it is given one. */
    private void context(@Nullable ElementView old, Sent reference) {
        String uuid = reference.get("id").text();
        if (uuid != null)
            set.put("parameterContext", Contexts.withUuid(adapter, scene, uuid).name());
        else if (old == null || reference.isGiven()) set.put("parameterContext", "");
    }

    private void copy(String setting, Sent value) {
        if (value.isGiven()) set.put(setting, value.node());
    }
}
