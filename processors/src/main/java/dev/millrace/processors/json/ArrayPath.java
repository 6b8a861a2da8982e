package dev.millrace.processors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.PathNotFoundException;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.expression.json.JsonPaths;
import dev.millrace.processors.content.JsonChecks;
import dev.millrace.records.json.JsonScanner;
import dev.millrace.records.json.JsonSelector;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A JSONPath that selects what to split. One of names only, with or without a last wildcard, reads a stream. */
public sealed interface ArrayPath {
    static ArrayPath parse(String text) {
        String stem = text.replaceFirst("(\\.\\*|\\.?\\[\\*])$", "");
        if (stem.startsWith("$")
                && !stem.endsWith(".")
                && JsonSelector.parse(stem) instanceof JsonSelector.Plain plain
                && plain.steps().stream().allMatch(String.class::isInstance)) {
            return new Streamed(text, plain.steps(), !stem.equals(text));
        }
        return new General(text, JsonPaths.compile(text));
    }

    /** Takes the elements of an array. */
    interface Elements {
        /** @param source the same bytes, as content that costs no memory of its own where that is possible */
        void accept(Bytes json, Content source);
    }

    /** Throws {@link BadDataException} before it gives any element, or not at all. */
    void split(Content document, long maxStringLength, Elements elements) throws IOException;

    private static BadDataException notFound(String path) {
        return new BadDataException("The JSON has nothing at " + path + ". Check the JsonPath Expression.");
    }

    private static BadDataException notAnArray(String path) {
        return new BadDataException(
                "%s is not an array. Select one, or write %1$s.* for the values of an object.".formatted(path));
    }

    /** Reads twice: to validate the document and find the array, and then to cut it up. */
    record Streamed(String text, List<Object> names, boolean wildcard) implements ArrayPath {
        private static final long NOWHERE = -1;

        @Override
        public void split(Content document, long maxStringLength, Elements elements) throws IOException {
            var cursor = new JsonCursor(document, maxStringLength);
            int root = cursor.peek();
            if (root == JsonScanner.END) throw JsonChecks.empty();
            long found = find(cursor, 0);
            cursor.checkEnd();
            if (found == NOWHERE || root == 'n') throw notFound(text);
            cursor.moveTo(found);
            forEachElement(
                    cursor,
                    json -> elements.accept(json, document.slice(cursor.position() - json.length(), json.length())));
        }

        /** Passes a value, and gives the offset in it to which the remaining names lead. Of equal keys the last counts. */
        private long find(JsonCursor cursor, int step) throws IOException {
            int first = cursor.peek();
            long found = step == names.size() ? cursor.position() : NOWHERE;
            if (found != NOWHERE && isSplittable(first)) {
                forEachElement(cursor, json -> {});
            } else if (found != NOWHERE || first != '{') {
                cursor.skip();
            } else {
                for (boolean more = cursor.enter('}'); more; more = cursor.next('}')) {
                    if (cursor.key().equals(names.get(step))) found = find(cursor, step + 1);
                    else cursor.skip();
                }
            }
            return found;
        }

        private void forEachElement(JsonCursor cursor, Consumer<Bytes> action) throws IOException {
            int first = cursor.peek();
            if (!isSplittable(first)) {
                if (wildcard) return;
                throw notAnArray(text);
            }
            char closing = first == '{' ? '}' : ']';
            for (boolean more = cursor.enter(closing); more; more = cursor.next(closing)) {
                if (first == '{') cursor.key();
                action.accept(cursor.value());
            }
        }

        private boolean isSplittable(int first) {
            return first == '[' || (wildcard && first == '{');
        }
    }

    record General(String text, JsonPath path) implements ArrayPath {
        @Override
        public void split(Content document, long maxStringLength, Elements elements) throws IOException {
            JsonChecks.checkFitsAsTree(document.size());
            Bytes json = JsonCursor.onlyValue(document, maxStringLength);
            if (!(select(json) instanceof List<?> selected)) throw notAnArray(text);
            for (Object element : selected) {
                Bytes printed = Bytes.of(JsonPaths.toJson(element).getBytes(UTF_8));
                elements.accept(printed, printed);
            }
        }

        private @Nullable Object select(Bytes json) throws IOException {
            var tree = JsonPaths.parse(json.open());
            try {
                return tree.read(path);
            } catch (PathNotFoundException e) {
                throw notFound(text);
            } catch (RuntimeException e) {
                throw JsonChecks.inapplicable(text, e);
            }
        }
    }
}
