package dev.millrace.flow.yaml;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.FlowBytes;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.yaml.Doc.Fields;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes flows in Millrace's own format. It leaves out properties that change nothing, uses today's names, and never
 * adds a sensitive value to a file. A component that the catalog lacks keeps all that it has.
 */
public final class YamlWriter {
    /** @param notes what the user should know about the text, as sentences */
    public record Written(String text, List<String> notes) {}

    /** @param notes as for {@link Written} */
    public record Saved(YamlFile file, List<String> notes) {}

    private static final int MAX_ROUNDS = 4;

    private final Catalog catalog;

    public YamlWriter(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The canonical text, with ids that follow from the names in place of NiFi's UUIDs. Writing what it says changes nothing. */
    public Written write(Flow flow) {
        var ids = new NamedIds();
        Written written = print(ids.apply(flow), false);
        if (!ids.hasChanged()) return written;
        var notes = new ArrayList<>(written.notes());
        notes.add(
                "Ids now follow from names. If Millrace has run the original, its queues and state stay with the old ids.");
        return new Written(written.text(), List.copyOf(notes));
    }

    /** As {@link #write}, for a flow that is to go on with the queues, the state and the inactive properties that it has. */
    public Written writeKeepingIds(Flow flow) {
        return print(flow, true);
    }

    private Written print(Flow flow, boolean keepsInactive) {
        var notes = new ArrayList<String>();
        Flow tidy = new Tidy(catalog, flow, null, keepsInactive, notes).flow();
        return new Written(Printer.document(GroupWriter.document(tidy, new Habits())), List.copyOf(notes));
    }

    /**
     * The text of a file, changed as little as it takes to hold the flow: its comments, order and spelling stay. The
     * file is read, not written.
     *
     * @throws UnreadableFlowException if the file exists and is no flow in YAML
     */
    public Written saveOver(Path file, Flow flow) {
        if (Files.notExists(file)) return writeKeepingIds(flow);
        Saved saved = saveOver(YamlFile.of(file, FlowBytes.read(file, new Location(file.toString(), 0))), flow);
        return new Written(saved.file().text(), saved.notes());
    }

    /** As the other {@code saveOver}, for a file that has been read already. What it gives can be saved over in turn. */
    public Saved saveOver(YamlFile file, Flow flow) {
        var notes = new ArrayList<String>();
        Fields meant = GroupWriter.document(new Tidy(catalog, flow, file.flow(), true, notes).flow(), file.habits());
        var patchNotes = new ArrayList<>(notes);
        YamlFile patched = patch(file, meant, patchNotes);
        if (patched != null) return new Saved(patched, List.copyOf(patchNotes));
        notes.add(file.path() + " had to be written anew, without its comments, aliases and includes.");
        return new Saved(YamlFile.of(file.path(), Printer.document(meant)), List.copyOf(notes));
    }

    /**
     * Patches until the text reads as it is meant to; null if it does not come to that. One round can change more than it
     * should, as when a value has aliases, which the next then puts right.
     */
    private static @Nullable YamlFile patch(YamlFile original, Fields meant, List<String> notes) {
        YamlFile file = original;
        try {
            for (int round = 0; round < MAX_ROUNDS; round++) {
                Fields said = file.said(original.habits());
                if (said.equals(meant)) return file.saying(meant);
                String text = new Patcher(file.source(), notes).patch(file.tree(), said, meant);
                if (text == null) return null;
                file = YamlFile.of(file.path(), text);
            }
            return null;
        } catch (UnreadableFlowException spoiled) {
            return null;
        }
    }
}
