package dev.millrace.server.http;

import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Describes the routes under {@code /api} as an OpenAPI 3.1 document, when it is asked for. */
public final class OpenApi implements Endpoints {
    private static final String PREFIX = "/api/";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
    private static final String JSON = "application/json";
    private static final String ANY = "*/*";

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/openapi.json", Role.VIEWER, "Describes this API", JsonNode.class, request -> of(routes.table()));
    }

    public static JsonNode of(List<Operation> table) {
        var schemas = new Schemas();
        ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
        document.putObject("info").put("title", "Millrace").put("version", "1");
        // Relative to the document, so that it holds under any base path.
        document.putArray("servers").addObject().put("url", "..");
        document.putArray("security").addObject().putArray("bearer");
        ObjectNode paths = document.putObject("paths");
        table.stream()
                .filter(operation -> operation.path().startsWith(PREFIX))
                .sorted(Comparator.comparing(Operation::path))
                .forEach(operation -> paths.withObjectProperty(operation.path())
                        .set(operation.method().toLowerCase(Locale.ROOT), describe(operation, schemas)));
        ObjectNode components = document.putObject("components");
        components
                .putObject("securitySchemes")
                .putObject("bearer")
                .put("type", "http")
                .put("scheme", "bearer");
        ObjectNode failure =
                components.putObject("responses").putObject("Failure").put("description", "Refused, or failed");
        content(failure, JSON, schemas.of(Failure.class));
        components.putObject("schemas").setAll(schemas.definitions());
        return document;
    }

    private static ObjectNode describe(Operation operation, Schemas schemas) {
        ObjectNode described =
                Json.MAPPER.createObjectNode().put("operationId", id(operation)).put("summary", operation.summary());
        described.putArray("tags").add(operation.path().split("[/.]")[2]);
        Role role = operation.role();
        if (role == null) described.putArray("security");
        else described.put("description", "Needs the role " + role + ".").put("x-role", role.name());
        ArrayNode parameters = parameters(operation, schemas);
        if (!parameters.isEmpty()) described.set("parameters", parameters);
        if (operation.body() != Void.class)
            payload(described.putObject("requestBody").put("required", true), operation.body(), schemas);
        ObjectNode answers = described.putObject("responses");
        ObjectNode success =
                answers.putObject(Integer.toString(operation.status())).put("description", "Done");
        Class<?> event = operation.event();
        if (event != null)
            content(
                    success.put("description", "Events, each with this as its data"),
                    "text/event-stream",
                    schemas.of(event));
        else if (operation.answer() != Void.class) payload(success, operation.answer(), schemas);
        answers.putObject("default").put("$ref", "#/components/responses/Failure");
        return described;
    }

    private static ArrayNode parameters(Operation operation, Schemas schemas) {
        ArrayNode parameters = Json.MAPPER.createArrayNode();
        PLACEHOLDER
                .matcher(operation.path())
                .results()
                .forEach(name -> parameters
                        .addObject()
                        .put("name", name.group(1))
                        .put("in", "path")
                        .put("required", true)
                        .set("schema", schemas.of(String.class)));
        for (Operation.Query query : operation.queries()) {
            parameters
                    .addObject()
                    .put("name", query.name())
                    .put("in", "query")
                    .put("description", query.description())
                    .set("schema", schemas.of(query.type()));
        }
        return parameters;
    }

    private static void payload(ObjectNode holder, Class<?> type, Schemas schemas) {
        if (type == InputStream.class || type == Download.class)
            content(holder, ANY, schemas.of(String.class).put("format", "binary"));
        else content(holder, JSON, schemas.of(type));
    }

    private static void content(ObjectNode holder, String mediaType, ObjectNode schema) {
        holder.putObject("content").putObject(mediaType).set("schema", schema);
    }

    /** As in {@code getQueuesById}. */
    private static String id(Operation operation) {
        String words =
                PLACEHOLDER.matcher(operation.path().substring(PREFIX.length())).replaceAll("by/$1");
        return Stream.of(words.split("\\W+"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining("", operation.method().toLowerCase(Locale.ROOT), ""));
    }
}
