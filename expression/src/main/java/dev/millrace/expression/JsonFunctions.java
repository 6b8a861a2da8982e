package dev.millrace.expression;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import dev.millrace.api.BadDataException;
import dev.millrace.expression.json.JsonNumber;
import dev.millrace.expression.json.JsonPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of text that holds JSON. */
final class JsonFunctions {
    private JsonFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "isJson" -> call.maps(call.text(), Kind.BOOLEAN, false, (text, scope) -> isJson(text.trim()));
            case "jsonPath" -> onDocument(call, (document, path, scope) -> read(document, path));
            case "jsonPathDelete" -> edit(call, (document, path, scope) -> document.delete(path));
            case "jsonPathSet" -> {
                Eval<Object> value = value(call.argument(1));
                yield edit(call, (document, path, scope) -> document.set(path, value.get(scope)));
            }
            case "jsonPathAdd" -> {
                Eval<Object> value = value(call.argument(1));
                yield edit(call, (document, path, scope) -> document.add(path, value.get(scope)));
            }
            case "jsonPathPut" -> {
                Eval<String> key = call.text(1);
                // As in NiFi, this one always puts a string.
                Eval<String> value = call.text(2);
                yield edit(call, (document, path, scope) -> document.put(path, key.require(scope), value.get(scope)));
            }
            default -> null;
        };
    }

    private static boolean isJson(String text) {
        if (!text.startsWith("{") && !text.startsWith("[")) return false;
        try {
            JsonPaths.parse(text);
            return true;
        } catch (BadDataException e) {
            return false;
        }
    }

    private interface Operation {
        Object apply(DocumentContext document, JsonPath path, Scope scope);
    }

    private static Node onDocument(Call call, Operation operation) {
        Eval<String> subject = call.text();
        Eval<JsonPath> path = call.prepared(0, JsonPaths::compile);
        return call.gives(
                Kind.TEXT, scope -> operation.apply(parse(subject.getOr(scope, "")), path.require(scope), scope));
    }

    private static DocumentContext parse(String json) {
        try {
            return JsonPaths.parse(json);
        } catch (BadDataException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static String read(DocumentContext document, JsonPath path) {
        Object found = JsonPaths.read(document, path).orElse(null);
        while (found instanceof List<?> list && list.size() == 1) found = list.getFirst();
        return found == null ? "" : JsonPaths.text(found);
    }

    /** A path that leads nowhere leaves the document as it is. */
    private static Node edit(Call call, Operation change) {
        return onDocument(call, (document, path, scope) -> {
            try {
                change.apply(document, path, scope);
            } catch (PathNotFoundException e) {
                if (call.name().equals("jsonPathPut")) {
                    throw new IllegalArgumentException("the JSON has no object at " + path.getPath(), e);
                }
            } catch (JsonPathException | IndexOutOfBoundsException | ClassCastException e) {
                throw new IllegalArgumentException(
                        "the JSON cannot be changed at " + path.getPath() + ": " + e.getMessage(), e);
            }
            return JsonPaths.toJson(document.json());
        });
    }

    /** Numbers, true and false go into the JSON as such, and anything else as a string. */
    private static Eval<Object> value(Node node) {
        return scope -> {
            Object value = node.get(scope);
            if (value == null || value instanceof Boolean) return value;
            String text = node.kind().print(value);
            boolean finite = value instanceof Number && !(value instanceof Double real && !Double.isFinite(real));
            return finite ? new JsonNumber(text) : text;
        };
    }
}
