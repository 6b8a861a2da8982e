package dev.millrace.flow.nifi;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.text.JsonText;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a flow as a flow definition that NiFi 2.3.0 and later releases load. It holds no sensitive value, and writing
 * what it says changes nothing.
 */
public final class NifiWriter {
    /** @param notes what will be missing or different in NiFi */
    public record Written(String text, List<Problem> notes) {}

    private final Catalog catalog;

    public NifiWriter(Catalog catalog) {
        this.catalog = catalog;
    }

    public Written write(Flow flow) {
        var notes = new ArrayList<Problem>();
        var contexts = new ContextExport(flow, notes);
        Fields root = new GroupExport(Site.rootOf(flow), catalog, contexts, notes).root();
        var external = new Fields();
        flow.externalServices()
                .forEach((id, name) -> external.object(id).put("identifier", id).put("name", name));
        Fields document = new Fields()
                .put("flowContents", root)
                .put("externalControllerServices", external)
                .put("parameterContexts", contexts.fields())
                .put("parameterProviders", new Fields())
                .put("flowEncodingVersion", "1.0")
                .put("latest", false);
        return new Written(JsonText.print(document) + "\n", List.copyOf(notes));
    }
}
