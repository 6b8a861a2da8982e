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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps what NiFi's "Download flow definition" saves to a {@link Flow}. */
final class NifiDefinition {
    private NifiDefinition() {}

    static Flow flow(Tree document) {
        if (!document.isObject() || !document.get("flowContents").isObject()) {
            throw document.unreadable(
                    "this is not a flow definition, since it has no \"flowContents\". " + FlowReader.HOW_TO_EXPORT);
        }
        var contexts = new ArrayList<ParameterContext>();
        for (var entry : document.get("parameterContexts").fields().entrySet())
            contexts.add(context(entry.getKey(), entry.getValue()));
        var external = new LinkedHashMap<String, String>();
        for (var entry : document.get("externalControllerServices").fields().entrySet()) {
            external.put(entry.getKey(), entry.getValue().get("name").text(entry.getKey()));
        }
        return new Flow(group(document.get("flowContents")), contexts, external);
    }

    private static ParameterContext context(String key, Tree context) {
        var parameters = new ArrayList<Parameter>();
        for (Tree parameter : context.get("parameters").items()) {
            parameters.add(new Parameter(
                    parameter.get("name").requiredText(),
                    parameter.get("value").text(),
                    parameter.get("sensitive").flag(false),
                    parameter.get("description").text("")));
        }
        List<String> inherited = context.get("inheritedParameterContexts").names();
        return new ParameterContext(
                key, context.get("description").text(""), parameters, inherited, context.location());
    }

    private static Group group(Tree group) {
        var elements = new ArrayList<Element>();
        for (Tree service : group.get("controllerServices").items()) {
            elements.add(
                    new ServiceSpec(header(service), configuration(service), options(service, ServiceSpec.OPTIONS)));
        }
        for (Tree processor : group.get("processors").items()) elements.add(processor(processor));
        elements.addAll(ports(group));
        for (Tree funnel : group.get("funnels").items()) elements.add(new Funnel(header(funnel)));
        for (Tree inner : group.get("processGroups").items()) elements.add(group(inner));
        for (Tree remote : group.get("remoteProcessGroups").items()) {
            String targets =
                    remote.get("targetUris").text(remote.get("targetUri").text(""));
            elements.add(new RemoteGroup(header(remote), targets, ports(remote)));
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

    private static ProcessorSpec processor(Tree processor) {
        return new ProcessorSpec(
                header(processor),
                configuration(processor),
                options(processor, ProcessorSpec.OPTIONS),
                processor.get("autoTerminatedRelationships").names(),
                processor.get("retriedRelationships").names());
    }

    private static Configuration configuration(Tree component) {
        var properties = new LinkedHashMap<String, PropertyValue>();
        Tree descriptors = component.get("propertyDescriptors");
        for (var entry : component.get("properties").fields().entrySet()) {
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

    private static PropertyValue property(Tree value, Tree descriptor) {
        return new PropertyValue(
                value.text(),
                descriptor.get("sensitive").flag(false),
                !descriptor.get("dynamic").flag(true),
                value.location());
    }

    private static Configuration.@Nullable Bundle bundle(Tree bundle) {
        if (bundle.isAbsent()) return null;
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

    private static Connection connection(Tree connection) {
        var bends = new ArrayList<Position>();
        for (Tree bend : connection.get("bends").items()) bends.add(position(bend));
        return new Connection(
                header(connection),
                end(connection.get("source")),
                end(connection.get("destination")),
                connection.get("selectedRelationships").names(),
                options(connection, Connection.OPTIONS),
                connection.get("prioritizers").names(),
                bends);
    }

    private static Connection.End end(Tree end) {
        return new Connection.End(
                end.get("id").requiredText(), end.get("groupId").text());
    }

    private static Header header(Tree element) {
        Tree position = element.get("position");
        return new Header(
                element.get("identifier").requiredText(),
                element.get("name").text(""),
                element.get("comments").text(""),
                position.isAbsent() ? null : position(position),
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
