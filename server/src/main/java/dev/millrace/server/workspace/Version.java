package dev.millrace.server.workspace;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.edit.FlowEditor;
import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.edit.Renaming;
import dev.millrace.flow.edit.ServiceLinks;
import dev.millrace.flow.edit.TypedSecrets;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * All that an edit changes, and so all that undo restores.
 *
 * @param flow without sensitive values
 * @param text the YAML that says so, once it has been saved; until then that of the version before
 */
record Version(Flow flow, StoredSecrets secrets, Set<String> disabledServices, String text) {

    /** What a flow that somebody wrote or edited becomes when it follows this one. */
    Version followedBy(Flow proposed, Catalog catalog) {
        Flow whole = TypedSecrets.extract(ServiceLinks.byId(Renaming.unique(proposed), catalog), flow, catalog);
        var disabled = new HashSet<>(disabledServices);
        if (!disabled.isEmpty()) {
            var index = new FlowIndex(whole.root());
            disabled.removeIf(id -> index.find(id).isEmpty());
        }
        return new Version(StoredSecrets.leftOutOf(whole), secrets.after(flow, whole), Set.copyOf(disabled), text);
    }

    /** With these steps and services enabled or disabled. A group stands for the steps and ports in it. */
    Version switched(Collection<String> ids, boolean enabled) {
        var editor = new FlowEditor(flow, id -> false);
        FlowIndex index = editor.index();
        var disabled = new HashSet<>(disabledServices);
        for (String id : ids) {
            if (index.get(id) instanceof ServiceSpec) {
                if (enabled) disabled.remove(id);
                else disabled.add(id);
            }
            for (Element element : index.within(id)) {
                boolean isStep =
                        element instanceof ProcessorSpec || (element instanceof Port && !index.isRemote(element.id()));
                if (element.isDisabled() != enabled || !(isStep || (enabled && element instanceof Group))) continue;
                Option.State state = enabled ? Option.State.ENABLED : Option.State.DISABLED;
                editor.replace(element.with(element.options().with(Option.STATE, state.name())));
            }
        }
        return new Version(editor.flow(), secrets, Set.copyOf(disabled), text);
    }

    Version withText(String saved) {
        return new Version(flow, secrets, disabledServices, saved);
    }
}
