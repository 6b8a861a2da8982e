package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jayway.jsonpath.DocumentContext;
import dev.millrace.expression.json.JsonPaths;
import dev.millrace.records.ByteSink;
import java.io.IOException;
import java.util.List;
import java.util.SequencedMap;

/** For each object, another that has what some JSONPaths select in it. */
final class SelectedObjects extends JsonObjects {
    /** The paths, compiled. Any thread may use it. */
    static final class Selection {
        private final List<byte[]> keys;
        private final List<JsonSelector> selectors;
        private final PathTree plain = new PathTree();

        Selection(SequencedMap<String, JsonSelector> paths) {
            keys = paths.keySet().stream().map(JsonText::quoted).toList();
            selectors = List.copyOf(paths.values());
            for (int i = 0; i < selectors.size(); i++) {
                if (selectors.get(i) instanceof JsonSelector.Plain path) plain.add(path.steps(), i);
            }
        }
    }

    private final JsonObjects source;
    private final Selection selection;
    private final int[] spans;
    private final ByteSink selected = new ByteSink(256);
    private final JsonScanner scanner = new JsonScanner();
    private final Reading selecting = (in, bufferIsReused) -> select(in);

    SelectedObjects(JsonObjects source, Selection selection) {
        this.source = source;
        this.selection = selection;
        this.spans = new int[2 * selection.keys.size()];
    }

    @Override
    boolean advance(Reading reading) throws IOException {
        if (!source.advance(selecting)) return false;
        reading.read(scanner.reset(selected.array(), 0, selected.size()), true);
        return true;
    }

    private void select(JsonScanner in) {
        int from = in.position();
        selection.plain.walk(in, spans);
        DocumentContext tree = null;
        selected.truncate(0);
        for (int i = 0; i < selection.keys.size(); i++) {
            selected.write(i == 0 ? '{' : ',');
            selected.write(selection.keys.get(i));
            selected.write(':');
            if (selection.selectors.get(i) instanceof JsonSelector.General general) {
                if (tree == null) tree = JsonPaths.parse(new String(in.bytes(), from, in.position() - from, UTF_8));
                JsonText.ascii(
                        JsonPaths.read(tree, general.path())
                                .map(JsonPaths::toJson)
                                .orElse("null"),
                        selected);
            } else if (spans[2 * i] < 0) {
                selected.write(JsonScanner.NULL.bytes);
            } else {
                selected.write(in.bytes(), spans[2 * i], spans[2 * i + 1] - spans[2 * i]);
            }
        }
        selected.write('}');
    }

    @Override
    String place() throws IOException {
        return source.place();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
