package dev.millrace.server.flow;

import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.text.Hints;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what edits do, for the history and the audit log. It names properties and parameters, never their values. */
public final class EditSummary {
    private static final int MOST_LISTED = 3;

    private EditSummary() {}

    public static String of(List<Edit> edits, FlowIndex index) {
        String listed =
                edits.stream().limit(MOST_LISTED).map(edit -> of(edit, index)).collect(Collectors.joining("; "));
        return edits.size() > MOST_LISTED ? listed + "; and " + (edits.size() - MOST_LISTED) + " more" : listed;
    }

    private static String of(Edit edit, FlowIndex index) {
        return switch (edit) {
            case Edit.Add it -> add(it, index);
            case Edit.Update it -> update(it.set(), index.describe(it.id()));
            case Edit.Remove it -> "Remove " + index.describe(it.ids());
            case Edit.Move it -> "Move " + index.describe(it.ids()) + " into " + index.describe(it.groupId());
            case Edit.Enclose it -> "Group " + index.describe(it.ids());
            case Edit.Paste it -> it.ids() == null ? "Paste" : "Copy " + index.describe(it.ids());
            case Edit.SetContext it ->
                "Change " + keysOf(it.parameters()) + "the parameter context \"" + it.name() + "\"";
            case Edit.RemoveContext it -> "Remove the parameter context \"" + it.name() + "\"";
        };
    }

    private static String add(Edit.Add add, FlowIndex index) {
        ElementChanges set = add.set();
        if (set != null && set.from() != null && set.to() != null)
            return "Connect " + index.describe(set.from()) + " to " + index.describe(set.to());
        if (set != null && set.name() != null) return "Add \"" + set.name() + "\"";
        if (set != null && set.component() != null) return "Add " + set.component();
        return "Add " + add.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String update(ElementChanges set, String subject) {
        if (set.properties() != null) return "Change " + keysOf(set.properties()) + subject;
        if (set.options() != null) return "Change " + keysOf(set.options()) + subject;
        if (set.name() != null) return "Rename " + subject + " to \"" + set.name() + "\"";
        return (set.position() != null ? "Place " : "Change ") + subject;
    }

    private static String keysOf(@Nullable Map<String, ?> settings) {
        return settings == null || settings.isEmpty() ? "" : Hints.quoted(settings.keySet()) + " of ";
    }
}
