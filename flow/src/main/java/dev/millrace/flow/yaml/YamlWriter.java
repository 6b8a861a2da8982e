package dev.millrace.flow.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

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

/**
 * Writes flows in Millrace's own format. It leaves out properties that change nothing, uses today's names, and never
 * adds a sensitive value to a file. A component that the catalog lacks keeps all that it has.
 */
public final class YamlWriter {
    /** @param notes what the user should know about the text, as sentences */
    public record Written(String text, List<String> notes) {}

    private final Catalog catalog;

    public YamlWriter(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The canonical text, with ids that follow from the names in place of NiFi's UUIDs. Writing what it says changes nothing. */
    public Written write(Flow flow) {
        var ids = new NamedIds();
        Written written = writeKeepingIds(ids.apply(flow));
        if (!ids.hasChanged()) return written;
        var notes = new ArrayList<>(written.notes());
        notes.add("Ids now follow from names. If Millrace has run the original, its queues and state stay with the old ids.");
        return new Written(written.text(), List.copyOf(notes));
    }

    /** As {@link #write}, for a flow that is to go on with the queues and the state that it has. */
    public Written writeKeepingIds(Flow flow) {
        var notes = new ArrayList<String>();
        Flow tidy = new Tidy(catalog, flow, null, notes).flow();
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
        String name = file.toString();
        String text = YamlText.decode(name, FlowBytes.read(file, new Location(name, 0)), new Budget()).text();
        var source = new YamlText(name, text.endsWith("\n") ? text : text + (text.contains("\r\n") ? "\r\n" : "\n"));
        var reader = new YamlReader(file);
        Yaml tree = reader.parse(source);
        Flow previous = reader.flow(tree);

        var notes = new ArrayList<String>();
        Flow tidy = new Tidy(catalog, flow, previous, notes).flow();
        Fields before = GroupWriter.document(previous, reader.habits());
        Fields after = GroupWriter.document(tidy, reader.habits());
        if (before.equals(after)) return new Written(text, List.copyOf(notes));

        var patchNotes = new ArrayList<>(notes);
        String patched = new Patcher(source, patchNotes).patch(tree, before, after);
        if (patched != null && says(file, patched, after, reader.habits())) return new Written(patched, List.copyOf(patchNotes));
        notes.add(name + " had to be written anew, without its comments, aliases and includes.");
        return new Written(Printer.document(after), List.copyOf(notes));
    }

    /** A patch can miss: a changed value may have aliases, say. */
    private static boolean says(Path file, String text, Fields meant, Habits habits) {
        try {
            return GroupWriter.document(YamlReader.read(file, text.getBytes(UTF_8)), habits).equals(meant);
        } catch (UnreadableFlowException e) {
            return false;
        }
    }
}
