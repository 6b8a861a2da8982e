package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.flow.Edit;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nifi.Revisions.Claim;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Listing, making, reading, changing and removing the elements of one kind. */
record ElementRoutes(Adapter adapter, Kind kind) implements Endpoints {
    private static final int CREATED = 201;

    @Override
    public void declare(Routes routes) {
        String inGroup = "/process-groups/{id}/" + kind.resource;
        routes.get(
                NifiApi.BASE + (kind == Kind.SERVICE ? "/flow" : "") + inGroup,
                Role.VIEWER,
                "Lists what a group holds",
                Dto.class,
                request -> adapter.with(scene -> list(request, scene)));
        routes.post(
                        NifiApi.BASE + inGroup,
                        Role.EDITOR,
                        "Adds an element",
                        JsonNode.class,
                        Dto.class,
                        (request, body) -> adapter.with(scene -> add(request, scene, Sent.body(body))))
                .status(CREATED);
        routes.get(
                kind.path(),
                Role.VIEWER,
                "Gives an element",
                Dto.class,
                request -> adapter.with(scene -> adapter.entities(scene).of(scene.named(request, kind))));
        routes.put(
                kind.path(),
                Role.EDITOR,
                "Changes an element",
                JsonNode.class,
                Dto.class,
                (request, body) -> adapter.with(scene -> update(request, scene, Sent.body(body))));
        routes.delete(
                kind.path(),
                Role.EDITOR,
                "Removes an element",
                Dto.class,
                request -> adapter.with(scene -> remove(request, scene)));
        if (kind.isStep() || kind == Kind.SERVICE)
            routes.put(
                    kind.path() + "/run-status",
                    Role.OPERATOR,
                    "Starts, stops, enables or disables an element",
                    JsonNode.class,
                    Dto.class,
                    (request, body) -> adapter.with(scene -> setState(request, scene, Sent.body(body))));
    }

    private Dto list(Request request, Scene scene) {
        ElementView group = scene.named(request, Kind.GROUP);
        var found = new ArrayList<>(
                NifiApi.flag(request, "includeDescendantGroups", false)
                        ? scene.within(
                                group, inner -> kind.holds(inner) && !inner.id().equals(group.id()))
                        : scene.children(group, kind));
        if (kind == Kind.SERVICE && NifiApi.flag(request, "includeAncestorGroups", true)) {
            scene.source().index().ancestry(group.id()).stream()
                    .skip(1)
                    .forEach(outer -> found.addAll(scene.children(scene.get(outer), kind)));
        }
        return Dto.of(kind.listField, adapter.entities(scene).of(found));
    }

    private Dto add(Request request, Scene scene, Sent body) {
        ElementView group = scene.named(request, Kind.GROUP);
        Sent component = componentIn(body);
        if (component.get("versionControlInformation").isGiven()
                || body.get("versionedFlowSnapshot").isGiven())
            throw Refusal.badRequest(
                    "This API makes no group from a registry. Use POST /api/registry/imports, or upload a flow definition.");
        var edit = new Edit.Add(kind.own, Adapter.NEW, group.id(), Changes.of(adapter, scene, kind, null, component));
        String id =
                requireNonNull(adapter.edit(request, List.of(edit), now -> {}).get(Adapter.NEW));
        adapter.makeIdle(request, id);
        return finish(
                request,
                id,
                component,
                new Claim(null, body.get("revision").get("clientId").text()));
    }

    private Dto update(Request request, Scene scene, Sent body) {
        ElementView element = scene.named(request, kind);
        Sent component = componentIn(body);
        Claim claim = Claim.in(body.get("revision"));
        var edit = new Edit.Update(element.id(), Changes.of(adapter, scene, kind, element, component));
        adapter.edit(request, List.of(edit), now -> adapter.check(now, now.named(request, kind), claim));
        return finish(request, element.id(), component, claim);
    }

    /** Its state is applied last, but checked first, so that a wrong one changes nothing. */
    private Sent componentIn(Sent body) {
        Sent component = body.get("component").required();
        if (component.get("state").isGiven()) state(component);
        return component;
    }

    private Dto finish(Request request, String id, Sent component, Claim claim) {
        adapter.types().noteSpellings(id, Changes.settingsIn(component, kind).get("properties"));
        return adapter.with(scene -> {
            ElementView element = scene.get(id);
            if (component.get("state").isGiven() && !state(component).equals(scene.state(element)))
                adapter.setState(request, element, state(component));
            return adapter.changed(id, claim);
        });
    }

    private Dto setState(Request request, Scene scene, Sent body) {
        ElementView element = scene.named(request, kind);
        Claim claim = Claim.in(body.get("revision"));
        adapter.check(scene, element, claim);
        adapter.setState(request, element, state(body));
        return adapter.changed(element.id(), claim);
    }

    private String state(Sent owner) {
        Sent state = owner.get("state");
        return switch (kind) {
            case SERVICE -> state.oneOf("ENABLED", "DISABLED");
            case PROCESSOR -> state.oneOf("RUNNING", "STOPPED", "DISABLED", "RUN_ONCE");
            case INPUT_PORT, OUTPUT_PORT -> state.oneOf("RUNNING", "STOPPED", "DISABLED");
            default -> throw Refusal.badRequest("A " + kind.noun + " has no \"state\".");
        };
    }

    private Dto remove(Request request, Scene scene) {
        ElementView element = scene.named(request, kind);
        Dto last = adapter.entities(scene).of(element);
        adapter.edit(request, List.of(new Edit.Remove(List.of(element.id()))), now -> {
            adapter.check(now, now.named(request, kind), Claim.in(request));
            checkIdle(now, element);
        });
        return last;
    }

    /** Scripts count on NiFi's refusal to remove what is in use. */
    private void checkIdle(Scene scene, ElementView element) {
        for (ElementView step : scene.within(element, Kind.PROCESSOR::holds)) {
            if (scene.runStatus(step).equals("Running"))
                throw Refusal.conflict("\"" + step.name() + "\" is running. Stop it first.");
        }
        if (kind == Kind.SERVICE && element.enabled())
            throw Refusal.conflict("\"" + element.name() + "\" is enabled. Disable it first.");
    }
}
