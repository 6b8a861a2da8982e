package dev.millrace.flow.read;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** Gives a NiFi 1 template the shape of a process group in a flow definition. */
final class NifiTemplate {
    /** Elements whose children a flow definition has in their place. */
    private static final Set<String> WRAPPERS = Set.of("snippet", "contents", "config");

    private static final Set<String> MAPS = Set.of("properties", "style", "variables");
    private static final Set<String> LISTS = Set.of(
            "processGroups",
            "remoteProcessGroups",
            "processors",
            "controllerServices",
            "inputPorts",
            "outputPorts",
            "funnels",
            "labels",
            "connections",
            "bends",
            "prioritizers",
            "selectedRelationships",
            "retriedRelationships",
            "autoTerminatedRelationships");
    private static final Map<String, String> RENAMED = Map.of(
            "state", Option.STATE.nifiKey(),
            "flowfileConcurrency", Group.CONCURRENCY.nifiKey(),
            "flowfileOutboundPolicy", Group.OUTBOUND.nifiKey(),
            "loadBalancePartitionAttribute", Connection.BALANCING_ATTRIBUTE.nifiKey());

    private NifiTemplate() {}

    static Tree group(Xml template) {
        if (template.name().equals("flowController")) {
            throw new UnreadableFlowException(
                    template.location(),
                    "this is a NiFi's flow.xml, which Millrace does not read. "
                            + "Use the flow.json.gz beside it, or export the flow. " + FlowReader.HOW_TO_EXPORT);
        }
        if (!template.name().equals("template") || template.all("snippet").isEmpty()) {
            throw new UnreadableFlowException(
                    template.location(),
                    "this XML is not a NiFi template, since it has no <template> with a <snippet>. "
                            + FlowReader.HOW_TO_EXPORT);
        }
        var fields = new LinkedHashMap<>(object(template).fields());
        fields.put(
                "identifier",
                Tree.scalar(
                        "groupId", template.location(), Objects.requireNonNullElse(template.text("groupId"), "root")));
        fields.put("comments", Tree.scalar("description", template.location(), template.text("description")));
        return Tree.object(template.name(), template.location(), fields);
    }

    private static Tree object(Xml element) {
        var found = new LinkedHashMap<String, List<Tree>>();
        collect(element, found);
        var fields = new LinkedHashMap<String, Tree>();
        found.forEach((key, values) -> {
            boolean isList = LISTS.contains(key) || values.size() > 1;
            fields.put(key, isList ? Tree.list(key, values.getFirst().location(), values) : values.getFirst());
        });
        return Tree.object(element.name(), element.location(), fields);
    }

    private static void collect(Xml element, Map<String, List<Tree>> found) {
        BiConsumer<String, Tree> add = (key, value) ->
                found.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
        for (Xml child : element.children()) {
            String name = child.name();
            if (WRAPPERS.contains(name)) {
                collect(child, found);
            } else if (name.equals("relationships")) {
                if ("true".equals(child.text("autoTerminate")))
                    add.accept("autoTerminatedRelationships", Tree.scalar(name, child.location(), child.text("name")));
            } else if (!name.equals("descriptors")) {
                Tree value = value(child);
                add.accept(RENAMED.getOrDefault(name, name), value);
                // A flow definition says "id" only in the ends of a connection.
                if (name.equals("id")) add.accept("identifier", value);
            }
        }
    }

    private static Tree value(Xml element) {
        if (MAPS.contains(element.name())) return map(element);
        if (!element.children().isEmpty()) return object(element);
        boolean isState = element.name().equals("state");
        String text = isState && !element.text().equals(Option.State.DISABLED.name())
                ? Option.State.ENABLED.name()
                : element.text();
        return Tree.scalar(element.name(), element.location(), text);
    }

    private static Tree map(Xml element) {
        var fields = new LinkedHashMap<String, Tree>();
        for (Xml entry : element.all("entry")) {
            String key = entry.text("key");
            if (key == null)
                throw new UnreadableFlowException(
                        entry.location(), "this <entry> has no <key>. Add it, or export the flow again.");
            if (fields.put(key, Tree.scalar(key, entry.location(), entry.text("value"))) != null)
                throw new UnreadableFlowException(entry.location(), "\"" + key + "\" is given twice. Remove one.");
        }
        return Tree.object(element.name(), element.location(), fields);
    }
}
