package dev.millrace.flow.read;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.nifi.NifiExtras;
import dev.millrace.flow.schedule.QuartzCron;
import dev.millrace.flow.text.SecretText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps a process group in NiFi's JSON, as a flow definition has it, to a {@link Flow}. */
final class NifiDefinition {
    private static final List<String> REFERRED_TO =
            List.of("processors", "inputPorts", "outputPorts", "funnels", "processGroups", "remoteProcessGroups");

    private final Tree root;
    /** By the ids that connections use, those that elements have in the flow. */
    private final Map<String, String> endIds = new HashMap<>();
    /** By the ids that properties and parameters use, those that services have in the flow. */
    private final Map<String, String> serviceIds = new HashMap<>();

    private final Map<String, String> externalServices = new LinkedHashMap<>();

    NifiDefinition(Tree root) {
        this.root = root;
        findIds(root);
    }

    /**
     * @param contexts by name
     * @param external the services that were left out, by id
     */
    Flow flow(Map<String, Tree> contexts, Map<String, Tree> external) {
        var read = new ArrayList<ParameterContext>();
        for (var entry : contexts.entrySet()) read.add(context(entry.getKey(), entry.getValue()));
        addExternal(external);
        return new Flow(group(root), read, externalServices);
    }

    private void addExternal(Map<String, Tree> services) {
        for (var entry : services.entrySet())
            externalServices.putIfAbsent(
                    entry.getKey(), entry.getValue().get("name").text(entry.getKey()));
    }

    /** The file of a whole NiFi refers to services by their instance ids, and an export of ours uses derived ids. */
    private void findIds(Tree element) {
        endIds.put(element.get("identifier").requiredText(), idOf(element));
        for (Tree service : element.get("controllerServices").items()) {
            serviceIds.put(service.get("identifier").requiredText(), idOf(service));
            String instance = service.get("instanceIdentifier").text("");
            if (!instance.isEmpty()) serviceIds.putIfAbsent(instance, idOf(service));
        }
        for (String section : REFERRED_TO) {
            for (Tree inner : element.get(section).items()) findIds(inner);
        }
    }

    private static String idOf(Tree element) {
        return element.get(NifiExtras.FIELD)
                .get(NifiExtras.ID)
                .text(element.get("identifier").requiredText());
    }

    private @Nullable String value(Tree value) {
        String text = value.text();
        return text == null ? null : serviceIds.getOrDefault(text, text);
    }

    private ParameterContext context(String key, Tree context) {
        var parameters = new ArrayList<Parameter>();
        for (Tree parameter : context.get("parameters").items()) {
            parameters.add(new Parameter(
                    parameter.get("name").requiredText(),
                    value(parameter.get("value")),
                    isSensitive(parameter, parameter.get("value")),
                    parameter.get("description").text("")));
        }
        List<String> inherited = context.get("inheritedParameterContexts").names();
        return new ParameterContext(
                key, context.get("description").text(""), parameters, inherited, context.location());
    }

    private static boolean isSensitive(Tree declaration, Tree value) {
        return declaration.get("sensitive").flag(false) || SecretText.isEncrypted(value.text());
    }

    private Group group(Tree group) {
        addExternal(group.get("externalControllerServiceReferences").fields());
        var elements = new ArrayList<Element>();
        for (Tree service : group.get("controllerServices").items()) {
            elements.add(
                    new ServiceSpec(header(service), configuration(service), options(service, ServiceSpec.OPTIONS)));
        }
        for (Tree processor : group.get("processors").items()) elements.add(processor(processor, group));
        elements.addAll(ports(group));
        for (Tree funnel : group.get("funnels").items()) elements.add(new Funnel(header(funnel)));
        for (Tree inner : group.get("processGroups").items()) elements.add(group(inner));
        for (Tree remote : group.get("remoteProcessGroups").items()) {
            String targets =
                    remote.get("targetUris").text(remote.get("targetUri").text(""));
            elements.add(new RemoteGroup(header(remote), targets, options(remote, RemoteGroup.OPTIONS), ports(remote)));
        }
        for (Tree connection : group.get("connections").items()) elements.add(connection(connection));
        for (Tree label : group.get("labels").items()) {
            elements.add(new Label(
                    header(label),
                    label.get("label").text(""),
                    label.get("width").number(),
                    label.get("height").number()));
        }
        String context = group.get("parameterContextName").text("");
        Options options = options(group, Group.OPTIONS)
                .with(Group.REGISTRY_FLOW, registryFlow(group.get(Group.REGISTRY_FLOW.nifiKey())));
        return new Group(
                header(group),
                options,
                context.isEmpty() ? null : context,
                group.get("variables").texts(),
                elements);
    }

    private static String registryFlow(Tree coordinates) {
        if (coordinates.isAbsent()) return "";
        return String.join(
                "/",
                coordinates.get("bucketId").text(""),
                coordinates.get("flowId").text(""),
                coordinates.get("version").text(""));
    }

    private ProcessorSpec processor(Tree processor, Tree group) {
        Options options = options(processor, ProcessorSpec.OPTIONS);
        if (options.text(ProcessorSpec.STRATEGY).equals(ProcessorSpec.Strategy.CRON_DRIVEN.name())
                && isFromNifi1(processor, group))
            options = options.with(
                    ProcessorSpec.RUN_SCHEDULE, QuartzCron.inNifi2(options.text(ProcessorSpec.RUN_SCHEDULE)));
        return new ProcessorSpec(
                header(processor),
                configuration(processor),
                options,
                processor.get("autoTerminatedRelationships").names(),
                processor.get("retriedRelationships").names());
    }

    /** NiFi 2 gives every group an engine. A bundle tells less, since those of others have versions of their own. */
    private static boolean isFromNifi1(Tree processor, Tree group) {
        Tree bundle = processor.get("bundle");
        boolean ofNifi2 = bundle.get("group").text("").equals("org.apache.nifi")
                && bundle.get("version").text("").startsWith("2.");
        return group.get(Group.ENGINE.nifiKey()).isAbsent() && !ofNifi2;
    }

    private Configuration configuration(Tree component) {
        var properties = new LinkedHashMap<String, PropertyValue>();
        Tree descriptors = component.get("propertyDescriptors");
        for (var entry : component.get("properties").fields().entrySet()) {
            properties.put(entry.getKey(), property(entry.getValue(), descriptors.get(entry.getKey())));
        }
        for (var entry : component
                .get(NifiExtras.FIELD)
                .get(NifiExtras.PROPERTIES)
                .fields()
                .entrySet()) {
            properties.put(entry.getKey(), property(entry.getValue(), descriptors.get(entry.getKey())));
        }
        // Of a sensitive value, an export keeps only the descriptor.
        for (var entry : descriptors.fields().entrySet()) {
            if (properties.containsKey(entry.getKey())
                    || !entry.getValue().get("sensitive").flag(false)) continue;
            properties.put(entry.getKey(), property(component.get("properties").get(entry.getKey()), entry.getValue()));
        }
        return new Configuration(
                component.get("type").requiredText(),
                bundle(component.get("bundle")),
                properties,
                component.get("annotationData").text());
    }

    private PropertyValue property(Tree value, Tree descriptor) {
        return new PropertyValue(
                value(value),
                isSensitive(descriptor, value),
                !descriptor.get("dynamic").flag(true),
                value.location());
    }

    private static Configuration.@Nullable Bundle bundle(Tree bundle) {
        if (bundle.isAbsent() || bundle.get("artifact").text("").equals(NifiExtras.UNKNOWN_BUNDLE)) return null;
        return new Configuration.Bundle(
                bundle.get("group").text(""),
                bundle.get("artifact").text(""),
                bundle.get("version").text(""));
    }

    private static List<Port> ports(Tree group) {
        var ports = new ArrayList<Port>();
        for (Tree port : group.get("inputPorts").items()) {
            ports.add(new Port(header(port), Port.Direction.INPUT, options(port, Port.OPTIONS)));
        }
        for (Tree port : group.get("outputPorts").items()) {
            ports.add(new Port(header(port), Port.Direction.OUTPUT, options(port, Port.OPTIONS)));
        }
        return ports;
    }

    private Connection connection(Tree connection) {
        var bends = new ArrayList<Position>();
        for (Tree bend : connection.get("bends").items()) bends.add(position(bend));
        return new Connection(
                header(connection),
                end(connection.get("source")),
                end(connection.get("destination")),
                connection.get("selectedRelationships").names(),
                options(connection, Connection.OPTIONS),
                connection.get("prioritizers").names().stream()
                        .map(name -> name.replace(Connection.PRIORITIZER_PACKAGE, ""))
                        .toList(),
                bends);
    }

    private Connection.End end(Tree end) {
        String id = end.get("id").requiredText();
        String groupId = end.get("groupId").text();
        return new Connection.End(
                endIds.getOrDefault(id, id), groupId == null ? null : endIds.getOrDefault(groupId, groupId));
    }

    private static Header header(Tree element) {
        Tree position = element.get("position");
        boolean unplaced =
                element.get(NifiExtras.FIELD).get(NifiExtras.UNPLACED).flag(false);
        return new Header(
                idOf(element),
                element.get("name").text(""),
                element.get("comments").text(""),
                position.isAbsent() || unplaced ? null : position(position),
                element.get("style").texts(),
                element.location());
    }

    private static Position position(Tree point) {
        return new Position(point.get("x").number(), point.get("y").number());
    }

    private static Options options(Tree element, List<Option<?>> known) {
        Options options = Options.DEFAULTS;
        for (Option<?> option : known) {
            String text = element.get(option.nifiKey()).text("");
            if (!text.isEmpty()) options = options.with(option, text);
        }
        return options;
    }
}
