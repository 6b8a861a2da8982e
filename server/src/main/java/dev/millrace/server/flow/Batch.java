package dev.millrace.server.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Service;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.edit.EditException;
import dev.millrace.flow.edit.FlowEditor;
import dev.millrace.flow.edit.Renaming;
import dev.millrace.flow.edit.ServiceLinks;
import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.server.http.Json;
import dev.millrace.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Carries out the edits of one request, on a copy of the flow. */
public final class Batch {
    private static final ElementChanges NOTHING = Json.MAPPER.convertValue(Map.of(), ElementChanges.class);

    private final Workspace workspace;
    private final List<Edit> edits;
    private final Map<String, String> refs = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    public Batch(Workspace workspace, List<Edit> edits) {
        this.workspace = workspace;
        this.edits = edits;
    }

    /** The flow with some of an element's properties set, as an edit would set them. */
    public static Flow withProperties(
            Workspace workspace, Flow flow, String id, Map<String, @Nullable String> properties) {
        ElementChanges set = Json.MAPPER.convertValue(Map.of("properties", properties), ElementChanges.class);
        return new Batch(workspace, List.of(new Edit.Update(id, set))).applyTo(flow);
    }

    /** The ids of the new elements, by the words that the edits gave them. */
    public Map<String, String> refs() {
        return refs;
    }

    List<String> notes() {
        return notes;
    }

    public Flow applyTo(Flow flow) {
        FlowEditor editor = workspace.editor(flow);
        for (int i = 0; i < edits.size(); i++) {
            try {
                apply(edits.get(i), editor);
            } catch (EditException e) {
                throw edits.size() == 1 ? e : new EditException("Edit " + (i + 1) + ": " + e.getMessage());
            }
        }
        notes.addAll(editor.notes());
        return editor.flow();
    }

    /** Reads a flow that is to be copied into this one. */
    public static Flow foreign(String name, byte[] content, Catalog catalog) {
        return ServiceLinks.byId(Renaming.unique(FlowReader.read(name, content)), catalog);
    }

    private void apply(Edit edit, FlowEditor editor) {
        switch (edit) {
            case Edit.Add it -> name(it.ref(), add(it, editor));
            case Edit.Update it -> editor.replace(patched(editor.index().get(id(it.id())), it.set(), editor));
            case Edit.Remove it -> editor.remove(ids(it.ids()));
            case Edit.Move it -> editor.move(ids(it.ids()), id(it.groupId()));
            case Edit.Enclose it -> name(it.ref(), editor.enclose(ids(it.ids()), it.name()));
            case Edit.Paste it -> paste(it, editor);
            case Edit.SetContext it -> setContext(it, editor);
            case Edit.RemoveContext it -> editor.removeContext(it.name());
        }
    }

    private String add(Edit.Add add, FlowEditor editor) {
        ElementChanges set = requireNonNullElse(add.set(), NOTHING);
        Group group = editor.index().group(groupId(add.groupId(), editor));
        UnaryOperator<String> free = stem -> editor.freeName(stem, group.id());
        Element blank = switch (add.kind()) {
            case PROCESSOR -> ProcessorSpec.of(free.apply(typeOf(set, add.kind())), typeOf(set, add.kind()));
            case SERVICE -> ServiceSpec.of(free.apply(typeOf(set, add.kind())), typeOf(set, add.kind()));
            case GROUP -> Group.of(free.apply("Group")).withParameterContext(group.parameterContext());
            case INPUT_PORT -> Port.input(free.apply("in"));
            case OUTPUT_PORT -> Port.output(free.apply("out"));
            case FUNNEL -> Funnel.of("");
            case LABEL -> new Label(Header.named(""), "", 0, 0);
            case CONNECTION -> connection(set, editor);
            case REMOTE_GROUP ->
                throw new EditException(
                        "Millrace does not support site-to-site. Pass the data through Kafka or HTTP instead.");
        };
        Element element = patched(blank, set, editor);
        return element instanceof Connection connection ? editor.connect(connection) : editor.add(group.id(), element);
    }

    private Connection connection(ElementChanges set, FlowEditor editor) {
        if (set.from() == null || set.to() == null) throw new EditException("A connection needs \"from\" and \"to\".");
        return editor.blankConnection(id(set.from()), id(set.to()));
    }

    private Element patched(Element element, ElementChanges set, FlowEditor editor) {
        if (set.component() != null
                && !(element instanceof Configured it
                        && it.configuration().type().equals(set.component()))) typeOf(set, ElementKind.of(element));
        Element patched = new ElementPatch(set, workspace.catalog(), this::id).applyTo(element);
        if (patched instanceof Connection connection
                && !(editor.index().find(connection.from().id()).orElse(null) instanceof ProcessorSpec))
            return connection.taking(List.of());
        return patched;
    }

    /** Today's name of the component that the settings name, which must be of this kind. */
    private String typeOf(ElementChanges set, ElementKind kind) {
        String name = set.component();
        if (name == null) throw new EditException("A processor or a service needs a \"component\".");
        ComponentType type = workspace
                .catalog()
                .find(name)
                .orElseThrow(() -> new EditException("Millrace has no component \"" + name + "\". "
                        + workspace.catalog().hint(name)));
        boolean isService = Service.class.isAssignableFrom(type.load());
        if (kind != (isService ? ElementKind.SERVICE : ElementKind.PROCESSOR))
            throw new EditException(
                    type.name() + " is a " + (isService ? "service" : "processor") + ", and this is not.");
        return type.name();
    }

    private void paste(Edit.Paste paste, FlowEditor editor) {
        List<String> ids = paste.ids();
        String text = paste.text();
        if ((ids == null) == (text == null)) throw new EditException("Give either \"ids\" or \"text\" to paste.");
        Flow clipping = ids != null
                ? editor.clip(ids(ids))
                : foreign("the pasted text", requireNonNull(text).getBytes(UTF_8), workspace.catalog());
        Point at = paste.position();
        editor.paste(clipping, groupId(paste.groupId(), editor), at == null ? null : at.position());
    }

    private void setContext(Edit.SetContext set, FlowEditor editor) {
        ParameterContext old = editor.context(set.name()).orElse(ParameterContext.of(set.name()));
        ParameterContext changed =
                ContextPatch.apply(set, old, new Location(workspace.file().toString(), 0));
        editor.putContext(set.name(), changed);
        for (Parameter parameter : changed.parameters()) {
            if (!old.parameters().contains(parameter) && workspace.current().isOverridden(parameter))
                notes.add("The parameter \"" + parameter.name()
                        + "\" is given on the command line, and that value still holds.");
        }
    }

    private void name(@Nullable String ref, String id) {
        if (ref != null && refs.put(ref, id) != null)
            throw new EditException("An earlier edit has the ref \"" + ref + "\" too. Choose another.");
    }

    private String groupId(@Nullable String given, FlowEditor editor) {
        return given == null ? editor.index().rootId() : id(given);
    }

    private String id(String idOrRef) {
        return refs.getOrDefault(idOrRef, idOrRef);
    }

    private List<String> ids(List<String> idsOrRefs) {
        return idsOrRefs.stream().map(this::id).toList();
    }
}
