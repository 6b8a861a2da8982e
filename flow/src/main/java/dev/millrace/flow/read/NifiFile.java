package dev.millrace.flow.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.nifi.Placeholders;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Finds the flow in each kind of file that NiFi and its Registry save. */
final class NifiFile {
    /** What the file of a whole NiFi holds beside its flow, by its field. */
    private static final Map<String, String> BESIDE_THE_FLOW = Map.of(
            "reportingTasks", "reporting task",
            "flowAnalysisRules", "flow analysis rule",
            "controllerServices", "management service",
            "parameterProviders", "parameter provider",
            "connectors", "connector",
            "templates", "template");

    private NifiFile() {}

    static Flow xml(Xml document) {
        Tree group = NifiTemplate.group(document);
        return new NifiDefinition(group).flow(Map.of(), Map.of());
    }

    static Flow json(Tree document) {
        Tree snapshot = document.isObject() ? snapshot(document) : document;
        Tree root = snapshot.isObject() ? root(snapshot) : snapshot;
        if (!root.isObject()) {
            throw document.unreadable(
                    "this is not a flow definition, since it has no \"flowContents\". " + FlowReader.HOW_TO_EXPORT);
        }
        Flow flow = new NifiDefinition(root)
                .flow(
                        byName(snapshot.get("parameterContexts")),
                        snapshot.get("externalControllerServices").fields());
        var elements = new ArrayList<>(flow.root().elements());
        elements.addAll(leftOut(snapshot));
        return flow.with(flow.root().withElements(elements));
    }

    /** Takes off what the REST API and the Registry's storage put around a snapshot. */
    private static Tree snapshot(Tree document) {
        if (document.get("versionedFlowSnapshot").isObject()) return document.get("versionedFlowSnapshot");
        Tree stored = document.get("content");
        return stored.isObject() && stored.get("flowSnapshot").isObject() ? stored.get("flowSnapshot") : document;
    }

    private static Tree root(Tree snapshot) {
        if (snapshot.get("rootGroup").isObject()) return snapshot.get("rootGroup");
        // The Registry used to store the bare group.
        return snapshot.get(snapshot.get("header").isObject() ? "content" : "flowContents");
    }

    /** What a snapshot has as an object, the file of a whole NiFi has as a list. */
    private static Map<String, Tree> byName(Tree section) {
        if (section.isObject()) return section.fields();
        var named = new LinkedHashMap<String, Tree>();
        for (Tree item : section.items()) {
            String name = item.get("name").requiredText();
            if (named.put(name, item) != null) throw item.unreadable("\"" + name + "\" is given twice. Remove one.");
        }
        return named;
    }

    private static List<Label> leftOut(Tree snapshot) {
        var labels = new ArrayList<Label>();
        new TreeMap<>(BESIDE_THE_FLOW).forEach((field, kind) -> {
            Tree section = snapshot.get(field);
            for (Tree item : section.isObject() ? section.fields().values() : section.items()) {
                String text = Placeholders.LEFT_OUT + "the " + kind + " \""
                        + item.get("name").text("")
                        + "\", which is no part of a flow. Do its job another way, if it is needed.";
                String id = UUID.nameUUIDFromBytes((text + labels.size()).getBytes(UTF_8))
                        .toString();
                labels.add(new Label(new Header(id, "", "", null, Map.of(), item.location()), text, 400, 60));
            }
        });
        return labels;
    }
}
