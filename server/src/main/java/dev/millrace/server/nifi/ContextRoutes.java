package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.server.flow.ContextView;
import dev.millrace.server.flow.ContextView.ParameterView;
import dev.millrace.server.flow.Edit;
import dev.millrace.server.flow.ElementChanges;
import dev.millrace.server.flow.ParameterChanges;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nifi.Revisions.Claim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Parameter contexts. An update that fails is refused at once, since clients do not look at the outcome of one. */
record ContextRoutes(Adapter adapter) implements Endpoints {
    private static final String CONTEXT = NifiApi.BASE + "/parameter-contexts/{id}";

    @Override
    public void declare(Routes routes) {
        routes.get(
                NifiApi.BASE + "/flow/parameter-contexts",
                Role.VIEWER,
                "Lists the parameter contexts",
                Dto.class,
                request -> adapter.with(scene -> Dto.of(
                        "parameterContexts",
                        scene.contexts().stream()
                                .map(context -> new Contexts(adapter, scene).entity(context, false))
                                .toList())));
        routes.post(
                        NifiApi.BASE + "/parameter-contexts",
                        Role.EDITOR,
                        "Adds a parameter context",
                        JsonNode.class,
                        Dto.class,
                        (request, body) -> adapter.with(scene -> add(request, scene, Sent.body(body))))
                .status(201);
        routes.get(
                CONTEXT,
                Role.VIEWER,
                "Gives a parameter context",
                Dto.class,
                request -> adapter.with(scene -> new Contexts(adapter, scene)
                        .entity(named(request, scene), NifiApi.flag(request, "includeInheritedParameters", false))));
        routes.put(
                CONTEXT,
                Role.EDITOR,
                "Changes a parameter context",
                JsonNode.class,
                Dto.class,
                (request, body) -> adapter.with(scene -> update(request, scene, Sent.body(body))));
        routes.delete(
                CONTEXT,
                Role.EDITOR,
                "Removes a parameter context",
                Dto.class,
                request -> adapter.with(scene -> remove(request, scene)));
        var receipts = new Receipts(routes, CONTEXT + "/update-requests", Role.EDITOR);
        routes.post(
                CONTEXT + "/update-requests",
                Role.EDITOR,
                "Changes a parameter context",
                JsonNode.class,
                Dto.class,
                (request, body) -> {
                    Map<String, Object> entity = adapter.with(scene -> update(request, scene, Sent.body(body)))
                            .fields();
                    Dto done = Dto.of("complete", true)
                            .with("percentCompleted", 100)
                            .with("state", "Complete")
                            .with("parameterContext", entity.get("component"));
                    return receipts.keep(
                            request,
                            id -> Dto.of("request", done.with("requestId", id))
                                    .with("parameterContextRevision", entity.get("revision")));
                });
    }

    private Dto add(Request request, Scene scene, Sent body) {
        Sent component = body.get("component").required();
        String name = component.get("name").requiredText();
        adapter.edit(request, edits(scene, name, List.of(), component), now -> {
            if (new Contexts(adapter, now).named(name).isPresent())
                throw Refusal.conflict("There is a parameter context \"" + name + "\" already. Choose another name.");
        });
        return changed(
                name, new Claim(null, body.get("revision").get("clientId").text()));
    }

    private Dto update(Request request, Scene scene, Sent body) {
        ContextView old = named(request, scene);
        Sent component = body.get("component").required();
        Claim claim = Claim.in(body.get("revision"));
        adapter.edit(request, edits(scene, old.name(), old.parameters(), component), now -> check(request, now, claim));
        String name = requireNonNullElse(component.get("name").text(), old.name());
        adapter.uuids().renameContext(old.name(), name);
        return changed(name, claim);
    }

    /** The groups that have it are left without one. */
    private Dto remove(Request request, Scene scene) {
        ContextView old = named(request, scene);
        Dto last = new Contexts(adapter, scene).entity(old, false);
        ElementChanges none = Json.MAPPER.convertValue(Map.of("parameterContext", ""), ElementChanges.class);
        var edits = new ArrayList<Edit>();
        old.groups().forEach(group -> edits.add(new Edit.Update(group, none)));
        edits.add(new Edit.RemoveContext(old.name()));
        adapter.edit(request, edits, now -> {
            check(request, now, Claim.in(request));
            for (ParameterView parameter : named(request, now).parameters()) {
                parameter.users().stream()
                        .map(now::get)
                        .filter(user -> Set.of("RUNNING", "ENABLED").contains(now.state(user)))
                        .findFirst()
                        .ifPresent(user -> {
                            throw Refusal.conflict("\"" + user.name() + "\" uses the parameter \"" + parameter.name()
                                    + "\". Stop or disable it first.");
                        });
            }
        });
        return last;
    }

    /** A parameter that is to lose its value is removed, and then added without one. */
    private List<Edit> edits(Scene scene, String name, List<ParameterView> existing, Sent component) {
        var removed = new LinkedHashMap<String, @Nullable ParameterChanges>();
        var changed = new LinkedHashMap<String, @Nullable ParameterChanges>();
        for (Sent entry : component.get("parameters").list()) {
            Sent given = entry.get("parameter").required();
            if (given.get("inherited").isTrue()) continue;
            String key = given.get("name").requiredText();
            ParameterView old = existing.stream()
                    .filter(each -> each.name().equals(key))
                    .findFirst()
                    .orElse(null);
            boolean isNameAlone = Stream.of("value", "sensitive", "description", "valueRemoved")
                    .noneMatch(field -> given.get(field).isGiven());
            if (isNameAlone || given.get("valueRemoved").isTrue()) removed.put(key, null);
            if (!isNameAlone) changed.put(key, parameter(given, old));
        }
        Sent parents = component.get("inheritedParameterContexts");
        List<String> inherits = parents.isGiven()
                ? parents.list().stream()
                        .map(parent -> Contexts.withUuid(
                                        adapter, scene, parent.get("id").requiredText())
                                .name())
                        .toList()
                : null;
        var set = new Edit.SetContext(
                name, component.get("name").text(), component.get("description").text(), inherits, changed);
        return removed.isEmpty() ? List.of(set) : List.of(new Edit.SetContext(name, null, null, null, removed), set);
    }

    private static ParameterChanges parameter(Sent given, @Nullable ParameterView old) {
        boolean sensitive =
                given.get("sensitive").isGiven() ? given.get("sensitive").isTrue() : old != null && old.sensitive();
        // Clients send false unless they are told otherwise, which would store the next secret in plain text.
        if (old != null && old.sensitive() != sensitive)
            throw Refusal.conflict("The parameter \"" + old.name() + "\" is " + (old.sensitive() ? "" : "not ")
                    + "sensitive, and an update cannot change that. Delete it first.");
        String value = given.get("value").text();
        if (sensitive && ComponentTypes.MASK.equals(value)) value = null;
        if (given.get("valueRemoved").isTrue()) value = sensitive ? "" : null;
        String description = given.get("description").text();
        return new ParameterChanges(
                value, sensitive, description == null && old != null ? old.description() : description, null, null);
    }

    private ContextView named(Request request, Scene scene) {
        return Contexts.withUuid(adapter, scene, request.path("id"));
    }

    private void check(Request request, Scene scene, Claim claim) {
        ContextView context = named(request, scene);
        adapter.revisions().check(request.path("id"), Scene.essence(context), claim, context.name());
    }

    private Dto changed(String name, Claim claim) {
        return adapter.with(scene -> {
            var contexts = new Contexts(adapter, scene);
            ContextView context = contexts.named(name).orElseThrow();
            adapter.revisions().advance(adapter.uuids().ofContext(name), Scene.essence(context), claim);
            return contexts.entity(context, false);
        });
    }
}
