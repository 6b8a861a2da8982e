package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.model.Connection;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.Point;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes the elements of one scene as NiFi's entities. */
record Entities(Adapter adapter, Scene scene, Statuses statuses) {
    Dto of(ElementView element) {
        String uuid = Uuids.of(element.id());
        Kind kind = Kind.of(element);
        Point position = kind == Kind.SERVICE || kind == Kind.CONNECTION
                ? null
                : requireNonNullElse(element.position(), new Point(0, 0));
        Dto component = Dto.of("id", uuid)
                .with("parentGroupId", parentOf(element))
                .with("position", position)
                .with("name", element.name());
        Dto entity = Dto.of("id", uuid)
                .with("revision", adapter.revisions().of(uuid, scene.essence(element)))
                .with("position", position)
                .with("permissions", Dto.permissions())
                .with("component", component);
        switch (kind) {
            case GROUP -> group(element, entity, component);
            case PROCESSOR -> processor(element, entity, component);
            case SERVICE -> service(element, entity, component);
            case INPUT_PORT, OUTPUT_PORT -> port(element, entity, component);
            case CONNECTION -> connection(element, entity, component);
            case LABEL -> {
                ElementView.Note note = requireNonNull(element.note());
                component
                        .with("label", note.text())
                        .with("width", note.width())
                        .with("height", note.height())
                        .with("style", element.style());
            }
            case FUNNEL -> {}
        }
        return entity;
    }

    List<Dto> of(List<ElementView> elements) {
        return elements.stream().map(this::of).toList();
    }

    /** What a group holds directly. */
    Dto flow(ElementView group) {
        var contents = Dto.of("remoteProcessGroups", List.of());
        for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.SERVICE)))
            contents.with(kind.listField, of(scene.children(group, kind)));
        return Dto.of("id", Uuids.of(group.id()))
                .with("parentGroupId", parentOf(group))
                .with("breadcrumb", breadcrumb(group))
                .with("parameterContext", contextOf(group))
                .with("flow", contents);
    }

    static @Nullable String parentOf(ElementView element) {
        return element.groupId() == null ? null : Uuids.of(element.groupId());
    }

    private Dto breadcrumb(ElementView group) {
        String uuid = Uuids.of(group.id());
        return Dto.of("id", uuid)
                .with("breadcrumb", Dto.of("id", uuid).with("name", group.name()))
                .with("parentBreadcrumb", group.groupId() == null ? null : breadcrumb(scene.get(group.groupId())));
    }

    private void group(ElementView group, Dto entity, Dto component) {
        Dto shared = statuses.counts(group)
                .with("parameterContext", contextOf(group))
                .with("inputPortCount", scene.children(group, Kind.INPUT_PORT).size())
                .with("outputPortCount", scene.children(group, Kind.OUTPUT_PORT).size());
        component.with(shared).with("comments", group.comments()).with(OptionFields.of(group));
        entity.with(shared).with("status", statuses.of(group, 0));
    }

    private @Nullable Dto contextOf(ElementView group) {
        return group.parameterContext() == null ? null : Contexts.reference(adapter, group.parameterContext());
    }

    private void processor(ElementView step, Dto entity, Dto component) {
        ElementView.Routing routing = requireNonNull(step.routing());
        List<Dto> relationships = routing.available().stream()
                .map(name -> Dto.of("name", name)
                        .with("autoTerminate", routing.terminated().contains(name))
                        .with("retry", routing.retried().contains(name)))
                .toList();
        Dto config = adapter.types()
                .settings(scene, step)
                .with(OptionFields.of(step))
                .with("comments", step.comments())
                .with("autoTerminatedRelationships", routing.terminated())
                .with("retriedRelationships", routing.retried());
        String state = adapter.wasRunOnce(step) && statuses.isFinishing(step) ? "RUN_ONCE" : scene.state(step);
        component
                .with(adapter.types().name(requireNonNull(step.component())))
                .with(validation(step))
                .with("state", state)
                .with("physicalState", state)
                .with("style", step.style())
                .with("relationships", relationships)
                .with("config", config);
        entity.with("status", statuses.of(step, 0));
    }

    private void service(ElementView service, Dto entity, Dto component) {
        List<Dto> users = scene
                .within(
                        scene.get(requireNonNull(service.groupId())),
                        other -> other.component() != null
                                && other.component().properties().containsValue(service.id()))
                .stream()
                .map(this::user)
                .toList();
        component
                .with(adapter.types().name(requireNonNull(service.component())))
                .with(adapter.types().settings(scene, service))
                .with(OptionFields.of(service))
                .with(validation(service))
                .with("comments", service.comments())
                .with("state", scene.state(service))
                .with("referencingComponents", users);
        entity.with("parentGroupId", parentOf(service))
                .with(
                        "status",
                        validation(service)
                                .with("runStatus", scene.state(service))
                                .with("activeThreadCount", 0));
    }

    private Dto user(ElementView user) {
        String uuid = Uuids.of(user.id());
        Dto component = Dto.of("id", uuid)
                .with("groupId", parentOf(user))
                .with("name", user.name())
                .with("state", scene.state(user))
                .with("type", adapter.types().shortName(user))
                .with("referenceType", Kind.SERVICE.holds(user) ? "ControllerService" : "Processor");
        return Dto.of("id", uuid)
                .with("revision", adapter.revisions().of(uuid, scene.essence(user)))
                .with("component", component);
    }

    private void port(ElementView port, Dto entity, Dto component) {
        component
                .with(OptionFields.of(port))
                .with(validation(port))
                .with("type", port.kind())
                .with("state", scene.state(port))
                .with("comments", port.comments());
        entity.with("portType", port.kind()).with("status", statuses.of(port, 0));
    }

    private void connection(ElementView connection, Dto entity, Dto component) {
        ElementView.Link link = requireNonNull(connection.link());
        component
                .with(OptionFields.of(connection))
                .with("name", Statuses.nameOf(connection))
                .with("selectedRelationships", link.routes())
                .with(
                        "availableRelationships",
                        scene.withId(link.from())
                                .map(ElementView::routing)
                                .map(ElementView.Routing::available)
                                .orElse(null))
                .with(
                        "prioritizers",
                        link.prioritizers().stream()
                                .map(name -> name.contains(".") ? name : Connection.PRIORITIZER_PACKAGE + name)
                                .toList())
                .with("bends", link.bends());
        entity.with("bends", link.bends()).with("status", statuses.of(connection, 0));
        end("source", link.from(), connection, entity, component);
        end("destination", link.to(), connection, entity, component);
    }

    /** An import can have a connection whose end is missing, and clients insist on a type and a group all the same. */
    private void end(String side, String id, ElementView connection, Dto entity, Dto component) {
        ElementView end = scene.withId(id).orElse(null);
        String type = end == null ? "PROCESSOR" : (scene.source().index().isRemote(id) ? "REMOTE_" : "") + end.kind();
        String group = parentOf(end == null ? connection : end);
        component.with(
                side,
                Dto.of("id", Uuids.of(id))
                        .with("groupId", group)
                        .with("type", type)
                        .with("name", end == null ? null : end.name())
                        .with("running", end != null && scene.state(end).equals("RUNNING")));
        entity.with(side + "Id", Uuids.of(id)).with(side + "GroupId", group).with(side + "Type", type);
    }

    private Dto validation(ElementView element) {
        List<String> errors = scene.errors(element);
        return Dto.of("validationStatus", errors.isEmpty() ? "VALID" : "INVALID")
                .with("validationErrors", errors.isEmpty() ? null : errors);
    }
}
