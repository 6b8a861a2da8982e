package dev.millrace.processors.content;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.PathNotFoundException;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.expression.json.JsonPaths;
import dev.millrace.records.Utf8;
import dev.millrace.records.json.JsonErrors;
import dev.millrace.records.json.JsonScanner;
import dev.millrace.records.json.JsonSelector;
import dev.millrace.records.json.PathTree;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates several JSONPaths on one document. One pass validates it and serves all plain paths. */
final class JsonSelection {
    /**
     * @param scalar whether objects and arrays are refused as results
     * @param severalValues whether more JSON values may follow the first, which is the one that is read
     */
    record Rules(boolean scalar, boolean severalValues, String nullText, long maxStringLength) {}

    private final JsonSelector[] selectors;
    private final Rules rules;
    private final PathTree plainPaths = new PathTree();

    JsonSelection(List<JsonSelector> selectors, Rules rules) {
        this.selectors = selectors.toArray(new JsonSelector[0]);
        this.rules = rules;
        for (int i = 0; i < selectors.size(); i++) {
            if (selectors.get(i) instanceof JsonSelector.Plain plain) plainPaths.add(plain.steps(), i);
        }
    }

    Reader newReader() {
        return new Reader();
    }

    /** For one thread. */
    final class Reader {
        private final JsonScanner scanner = new JsonScanner();
        private final int[] spans = new int[2 * selectors.length];

        /** A new array with each path's result as text, or null where it finds nothing. */
        @Nullable
        String[] read(Content content) throws IOException {
            Bytes json = Utf8.withoutBom(content.bytes());
            int end = scan(json);
            @Nullable String[] results = new String[selectors.length];
            Tree tree = null;
            for (int i = 0; i < results.length; i++) {
                if (selectors[i] instanceof JsonSelector.General general) {
                    if (tree == null) tree = new Tree(json.slice(0, end - json.offset()));
                    results[i] = tree.read(general);
                } else if (spans[2 * i] >= 0) {
                    results[i] = text(selectors[i], json.array(), spans[2 * i], spans[2 * i + 1]);
                }
            }
            return results;
        }

        /** Validates all of the text, and gives the index at which its first value ends. */
        private int scan(Bytes json) throws IOException {
            scanner.reset(json.array(), json.offset(), json.offset() + json.length());
            int first = scanner.peek();
            if (first == JsonScanner.END) throw JsonChecks.empty();
            int end;
            try {
                plainPaths.walk(scanner, spans);
                end = scanner.position();
                while (scanner.peek() != JsonScanner.END) skipFurtherValue(json);
            } catch (JsonScanner.Malformed e) {
                throw JsonErrors.malformed(json, e.position() - json.offset());
            }
            if (first == 'n') throw new BadDataException("The content is only null, which no JSONPath can read.");
            JsonChecks.checkStrings(json, 0, json, rules.maxStringLength());
            return end;
        }

        private void skipFurtherValue(Bytes json) throws IOException {
            int start = scanner.position();
            scanner.skipValue();
            if (rules.severalValues()) return;
            throw new BadDataException(
                    JsonErrors.place(json, start - json.offset())
                            + ": a second JSON value starts here, which replacing the content would lose. Split the content first.");
        }
    }

    private String text(JsonSelector selector, byte[] bytes, int from, int to) throws IOException {
        return switch (bytes[from]) {
            case '"' -> JsonScanner.string(bytes, from, to);
            case 'n' -> rules.nullText();
            case '{', '[' -> {
                refuseIfScalar(selector, bytes[from] == '{');
                yield new Tree(new Bytes(bytes, from, to - from)).print();
            }
            default -> JsonScanner.token(bytes, from, to);
        };
    }

    private void refuseIfScalar(JsonSelector selector, boolean isObject) {
        if (!rules.scalar()) return;
        throw new BadDataException("%s gives %s, not a single value. Narrow the path, or set Return Type to json."
                .formatted(selector, isObject ? "an object" : "an array"));
    }

    /** A document in Jayway's hands. A class of its own, so that plain paths do not load the library. */
    private final class Tree {
        private final DocumentContext document;

        Tree(Bytes json) throws IOException {
            JsonChecks.checkFitsAsTree(json.length());
            document = JsonPaths.parse(json.open());
        }

        String print() {
            return JsonPaths.toJson(document.json());
        }

        @Nullable
        String read(JsonSelector.General selector) {
            Object value;
            try {
                value = document.read(selector.path());
            } catch (PathNotFoundException e) {
                return null;
            } catch (RuntimeException e) {
                throw JsonChecks.inapplicable(selector.text(), e);
            }
            if (value == null) return rules.nullText();
            if (value instanceof Map || value instanceof Iterable) refuseIfScalar(selector, value instanceof Map);
            return JsonPaths.text(value);
        }
    }
}
