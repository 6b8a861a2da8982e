package dev.millrace.server.nifi;

import dev.millrace.server.flow.ContextView;
import dev.millrace.server.flow.ContextView.ParameterView;
import dev.millrace.server.http.Refusal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Describes parameter contexts as NiFi's entities. */
record Contexts(Adapter adapter, Scene scene) {
    static ContextView withUuid(Adapter adapter, Scene scene, String uuid) {
        return scene.contexts().stream()
                .filter(context -> adapter.uuids().ofContext(context.name()).equals(uuid))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no parameter context with the id " + uuid + "."));
    }

    static Dto reference(Adapter adapter, String name) {
        String uuid = adapter.uuids().ofContext(name);
        return Dto.of("id", uuid)
                .with("permissions", Dto.permissions())
                .with("component", Dto.of("id", uuid).with("name", name));
    }

    Optional<ContextView> named(String name) {
        return scene.contexts().stream()
                .filter(context -> context.name().equals(name))
                .findFirst();
    }

    Dto entity(ContextView context, boolean withInherited) {
        String uuid = adapter.uuids().ofContext(context.name());
        return Dto.of("id", uuid)
                .with("revision", adapter.revisions().of(uuid, Scene.essence(context)))
                .with("permissions", Dto.permissions())
                .with("component", component(context, withInherited));
    }

    Dto component(ContextView context, boolean withInherited) {
        var parameters = new LinkedHashMap<String, Dto>();
        collect(context, context, withInherited, parameters, new HashSet<>());
        return Dto.of("id", adapter.uuids().ofContext(context.name()))
                .with("name", context.name())
                .with("description", context.description())
                .with("parameters", List.copyOf(parameters.values()))
                .with(
                        "inheritedParameterContexts",
                        context.inherits().stream()
                                .map(name -> reference(adapter, name))
                                .toList())
                .with(
                        "boundProcessGroups",
                        context.groups().stream().map(this::brief).toList());
    }

    /** Those that only hold a secret that was typed into a property are left out: to clients, the property has it. */
    private void collect(
            ContextView asked, ContextView owner, boolean withInherited, Map<String, Dto> found, Set<String> seen) {
        if (!seen.add(owner.name())) return;
        for (ParameterView parameter : owner.parameters()) {
            if (parameter.typed()) continue;
            boolean isSet = parameter.stored()
                    || parameter.overridden()
                    || parameter.value() != null
                    || parameter.env() != null
                    || parameter.file() != null;
            Dto fields = Dto.of("name", parameter.name())
                    .with("description", parameter.description())
                    .with("sensitive", parameter.sensitive())
                    .with("value", parameter.sensitive() && isSet ? ComponentTypes.MASK : parameter.value())
                    .with("inherited", !owner.name().equals(asked.name()))
                    .with("parameterContext", reference(adapter, owner.name()))
                    .with(
                            "referencingComponents",
                            parameter.users().stream().map(this::brief).toList());
            found.putIfAbsent(parameter.name(), Dto.of("canWrite", true).with("parameter", fields));
        }
        if (!withInherited) return;
        for (String name : owner.inherits()) named(name).ifPresent(parent -> collect(asked, parent, true, found, seen));
    }

    private Dto brief(String id) {
        return Dto.of("id", Uuids.of(id))
                .with(
                        "component",
                        Dto.of("id", Uuids.of(id)).with("name", scene.get(id).name()));
    }
}
