package dev.millrace.flow.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.text.Conversion;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes one group, and through further writers those inside it. */
final class GroupExport {
    private static final Position ORIGIN = new Position(0, 0);

    private final Site site;
    private final Catalog catalog;
    private final ContextExport contexts;
    private final List<Problem> notes;
    private final Ends ends;
    private final Map<String, Position> madeUp;

    GroupExport(Site site, Catalog catalog, ContextExport contexts, List<Problem> notes) {
        this.site = site;
        this.catalog = catalog;
        this.contexts = contexts;
        this.notes = notes;
        this.ends = new Ends(site);
        this.madeUp = Rows.of(site.group(), ends);
    }

    Fields root() {
        return contents(placed(site.group(), header(site.group(), site.uuid(), false)));
    }

    private Fields contents(Fields fields) {
        Group group = site.group();
        var options = new ArrayList<>(Group.OPTIONS);
        for (Option<?> own : List.of(Group.KEEP_ALL_CONTENT, Group.DEAD_LETTER_TOPIC)) {
            if (group.options().changed().containsKey(own))
                notes.add(site.note(group, own.name(), "only Millrace has it. NiFi will pass over it."));
            else options.remove(own);
        }
        if (!group.variables().isEmpty()) {
            fields.put("variables", new TreeMap<>(group.variables()));
            notes.add(site.note(
                    group,
                    null,
                    "NiFi 2 has no variables, so expressions will not see "
                            + Hints.quoted(new TreeSet<>(group.variables().keySet())) + ". Make them parameters."));
        }
        String[] coordinates = group.options().text(Group.REGISTRY_FLOW).split("/", 3);
        if (coordinates.length == 3) {
            fields.object(Group.REGISTRY_FLOW.nifiKey())
                    .put("bucketId", coordinates[0])
                    .put("flowId", coordinates[1])
                    .put("version", coordinates[2]);
        }
        options(fields, group.options(), options)
                .putIfGiven("parameterContextName", group.parameterContext())
                .put("controllerServices", each(ServiceSpec.class, this::service))
                .put("processors", each(ProcessorSpec.class, this::processor));
        return ports(fields, group.all(Port.class), this::port)
                .put("funnels", each(Funnel.class, funnel -> placed(funnel, member(funnel))))
                .put("connections", each(Connection.class, this::connection))
                .put("labels", each(Label.class, this::label))
                .put("remoteProcessGroups", each(RemoteGroup.class, this::remote))
                .put("processGroups", each(Group.class, this::inner));
    }

    private <E extends Element> List<Fields> each(Class<E> kind, Function<E, Fields> writer) {
        var written = new ArrayList<Fields>();
        for (E element : site.group().all(kind)) written.add(writer.apply(element));
        return written;
    }

    private Fields inner(Group group) {
        return new GroupExport(site.inside(group), catalog, contexts, notes).contents(placed(group, member(group)));
    }

    private Fields service(ServiceSpec service) {
        Fields fields = options(member(service), service.options(), ServiceSpec.OPTIONS)
                .put(Option.STATE.nifiKey(), Option.State.DISABLED)
                .put("controllerServiceApis", List.of());
        return new ComponentExport(service, service.configuration(), site, contexts, notes).write(fields, catalog);
    }

    private Fields processor(ProcessorSpec step) {
        var options = new ArrayList<>(ProcessorSpec.OPTIONS);
        for (Option<?> own : ProcessorSpec.OWN_OPTIONS) {
            if (!step.options().changed().containsKey(own)) options.remove(own);
            else if (own.equals(ProcessorSpec.SCHEDULES))
                notes.add(
                        site.note(
                                step,
                                own.name(),
                                "only Millrace has it. In NiFi the step would fire without a pause: give it a Run Schedule there."));
            else notes.add(site.note(step, own.name(), "only Millrace has it. NiFi will pass over it."));
        }
        Fields fields = options(placed(step, member(step)), asInNifi2(step.options()), options)
                .put("style", step.header().style())
                .put("autoTerminatedRelationships", step.terminated())
                .put("retriedRelationships", step.retried());
        return new ComponentExport(step, step.configuration(), site, contexts, notes).write(fields, catalog);
    }

    /** NiFi 2 has dropped two scheduling strategies. */
    private static Options asInNifi2(Options options) {
        Options timed = options.with(ProcessorSpec.STRATEGY, ProcessorSpec.Strategy.TIMER_DRIVEN.name());
        Object strategy = typed(options, ProcessorSpec.STRATEGY);
        if (strategy == ProcessorSpec.Strategy.PRIMARY_NODE_ONLY)
            return timed.with(ProcessorSpec.EXECUTION, ProcessorSpec.Nodes.PRIMARY.name());
        if (strategy != ProcessorSpec.Strategy.EVENT_DRIVEN) return options;
        if (timed.text(Option.CONCURRENT_TASKS).equals("0")) timed = timed.with(Option.CONCURRENT_TASKS, "1");
        return timed.with(ProcessorSpec.RUN_SCHEDULE, ProcessorSpec.RUN_SCHEDULE.defaultText());
    }

    private static Fields ports(Fields owner, List<Port> ports, Function<Port, Fields> writer) {
        Map<Boolean, List<Port>> inputs =
                ports.stream().collect(Collectors.partitioningBy(port -> port.direction() == Port.Direction.INPUT));
        return owner.put(
                        "inputPorts",
                        requireNonNull(inputs.get(true)).stream().map(writer).toList())
                .put(
                        "outputPorts",
                        requireNonNull(inputs.get(false)).stream().map(writer).toList());
    }

    private Fields port(Port port) {
        return options(placed(port, member(port)), port.options(), Port.OPTIONS).put("type", Ends.typeOf(port, false));
    }

    private Fields remote(RemoteGroup remote) {
        String uuid = site.uuidOf(remote);
        Fields fields = options(placed(remote, member(remote)), remote.options(), RemoteGroup.OPTIONS)
                .put("targetUris", remote.targets());
        if (!remote.ports().isEmpty())
            notes.add(
                    site.note(
                            remote,
                            null,
                            "its ports are written without their ids on the other side, their batch settings and their compression. Check them in NiFi."));
        return ports(
                fields,
                remote.ports(),
                port -> options(header(port, Site.uuid(uuid, port), true), port.options(), Port.OPTIONS)
                        .put("groupIdentifier", uuid)
                        .put("remoteGroupId", uuid)
                        .put("targetId", Site.uuid(uuid, port))
                        .put("useCompression", false));
    }

    private Fields connection(Connection connection) {
        if (!ends.has(connection.from()) || !ends.has(connection.to()))
            notes.add(site.note(
                    connection,
                    null,
                    "one of its ends is missing, so NiFi will refuse the flow. Remove it, or draw it again."));
        List<String> prioritizers = connection.prioritizers().stream()
                .map(name -> name.contains(".") ? name : Connection.PRIORITIZER_PACKAGE + name)
                .toList();
        return options(member(connection), connection.options(), Connection.OPTIONS)
                .put("source", ends.describe(connection.from()))
                .put("destination", ends.describe(connection.to()))
                // What leaves a port or a funnel goes by a relationship without a name.
                .put("selectedRelationships", connection.routes().isEmpty() ? List.of("") : connection.routes())
                .put("prioritizers", prioritizers)
                .put(
                        "bends",
                        connection.bends().stream().map(GroupExport::point).toList())
                .put("zIndex", 0);
    }

    private Fields label(Label label) {
        return placed(label, member(label))
                .put("label", label.text())
                .put("width", label.width())
                .put("height", label.height())
                .put("style", label.header().style())
                .put("zIndex", 0);
    }

    private Fields member(Element element) {
        return header(element, site.uuidOf(element), false).put("groupIdentifier", site.uuid());
    }

    private static Fields header(Element element, String uuid, boolean remote) {
        Header header = element.header();
        Fields fields = new Fields()
                .put("identifier", uuid)
                .put("name", header.name())
                .put("comments", header.comments())
                .put("componentType", Ends.typeOf(element, remote));
        if (!uuid.equals(header.id())) fields.object(NifiExtras.FIELD).put(NifiExtras.ID, header.id());
        if (header.position() != null) fields.put("position", point(header.position()));
        return header.style().isEmpty() ? fields : fields.put("style", header.style());
    }

    private Fields placed(Element element, Fields fields) {
        if (element.header().position() != null) return fields;
        fields.object(NifiExtras.FIELD).put(NifiExtras.UNPLACED, true);
        return fields.put("position", point(madeUp.getOrDefault(element.id(), ORIGIN)));
    }

    private static Fields point(Position position) {
        return new Fields().put("x", position.x()).put("y", position.y());
    }

    private static Fields options(Fields fields, Options options, List<Option<?>> known) {
        for (Option<?> option : known) {
            if (!options.text(option).isEmpty()) fields.put(option.nifiKey(), typed(options, option));
        }
        return fields;
    }

    private static Object typed(Options options, Option<?> option) {
        String text = options.text(option);
        Class<?> type = option.type();
        if (!type.isEnum() && type != Boolean.class && !Number.class.isAssignableFrom(type)) return text;
        try {
            return new Conversion(type, Long.MIN_VALUE, Long.MAX_VALUE).apply(text);
        } catch (BadDataException leftForThePlanner) {
            return text;
        }
    }
}
