package dev.millrace.broker.registry;

import dev.millrace.broker.registry.Refusal.Code;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

/** Confluent's REST API. It answers one request at a time, with what is to be written as JSON. */
final class Api {
    private interface Action {
        Object answer(Request request) throws IOException;
    }

    /** @param path its segments, where a star stands for any */
    private record Route(String method, List<String> path, Action action) {
        boolean matches(List<String> asked) {
            return asked.size() == path.size()
                    && IntStream.range(0, path.size())
                            .allMatch(
                                    i -> path.get(i).equals("*") || path.get(i).equals(asked.get(i)));
        }
    }

    private final Subjects subjects = new Subjects();
    private final Editor editor;
    private final List<Route> routes = new ArrayList<>();

    Api(Log log) throws IOException {
        editor = new Editor(subjects, log);
        editor.catchUp();

        route("GET", request -> Map.of());
        route("GET mode", request -> Map.of("mode", "READWRITE"));
        route("GET schemas types", request -> List.of("AVRO"));
        route("GET schemas", request -> listed(request).map(Api::entry).toList());
        route("GET schemas ids *", request -> schema(withId(request).getFirst().definition()));
        route(
                "GET schemas ids * schema",
                request -> new RawValue(withId(request).getFirst().definition().text()));
        route(
                "GET schemas ids * subjects",
                request -> uses(request).map(Version::subject).distinct().toList());
        route(
                "GET schemas ids * versions",
                request -> uses(request)
                        .map(use -> Map.of("subject", use.subject(), "version", use.number()))
                        .toList());

        route(
                "GET subjects",
                request -> listed(request).map(Version::subject).distinct().toList());
        route("POST subjects *", this::lookUp);
        route("DELETE subjects *", request -> editor.deleteSubject(subject(request), request.flag("permanent")));
        route(
                "GET subjects * versions",
                request -> subjects.versions(subject(request), request.flag("deleted")).stream()
                        .map(Version::number)
                        .toList());
        route("POST subjects * versions", this::register);
        route("GET subjects * versions *", request -> entry(version(request)));
        route(
                "GET subjects * versions * schema",
                request -> new RawValue(version(request).definition().text()));
        route(
                "GET subjects * versions * referencedby",
                request -> subjects.referringTo(version(request), false).stream()
                        .map(Version::id)
                        .distinct()
                        .toList());
        route(
                "DELETE subjects * versions *",
                request -> editor.deleteVersion(subject(request), request.path().get(3), request.flag("permanent")));

        route("POST compatibility subjects * versions", this::test);
        route("POST compatibility subjects * versions *", this::test);
        for (String config : List.of("config", "config *")) {
            route("GET " + config, request -> level(subject(request), request.flag("defaultToGlobal")));
            route("PUT " + config, this::configure);
            route("DELETE " + config, this::unconfigure);
        }
    }

    synchronized Object answer(Request request) throws IOException {
        List<Route> atPath =
                routes.stream().filter(route -> route.matches(request.path())).toList();
        if (atPath.isEmpty()) throw new Refusal(Code.NO_RESOURCE, "This registry has no such resource.");
        Route route = atPath.stream()
                .filter(candidate -> candidate.method().equals(request.method()))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.WRONG_METHOD,
                        "This resource takes "
                                + atPath.stream().map(Route::method).toList() + "."));
        if (!request.method().equals("GET")) editor.catchUp();
        return route.action().answer(request);
    }

    private void route(String methodAndPath, Action action) {
        List<String> words = List.of(methodAndPath.split(" "));
        routes.add(new Route(words.getFirst(), words.subList(1, words.size()), action));
    }

    private Object register(Request request) throws IOException {
        if (request.body().path("id").asInt(0) > 0
                || request.body().path("version").asInt(0) > 0)
            throw new Refusal(Code.NOT_PERMITTED, "This registry chooses ids and versions itself. Leave them out.");
        return Map.of(
                "id", editor.register(subject(request), definition(request)).id());
    }

    private Object lookUp(Request request) {
        subjects.versions(subject(request), request.flag("deleted"));
        return entry(subjects.lookUp(subject(request), definition(request), request.flag("deleted"))
                .orElseThrow(() -> new Refusal(Code.NO_SCHEMA, "Schema not found.")));
    }

    private Object test(Request request) {
        String subject = request.path().get(2);
        List<Version> against = subjects.history(subject, false);
        // Any schema can be a subject's first.
        if (request.path().size() > 4
                && !(against.isEmpty() && Subjects.isLatest(request.path().get(4))))
            against = List.of(subjects.version(subject, request.path().get(4), false));
        List<String> objections =
                subjects.level(subject).objections(definition(request).avro(), against);
        return request.flag("verbose")
                ? Map.of("is_compatible", objections.isEmpty(), "messages", objections)
                : Map.of("is_compatible", objections.isEmpty());
    }

    private Object level(String subject, boolean orGlobal) {
        if (!orGlobal
                && !subject.equals(Subjects.GLOBAL)
                && subjects.ownLevel(subject).isEmpty())
            throw new Refusal(
                    Code.NO_SUBJECT_LEVEL, "Subject '" + subject + "' has no compatibility level of its own.");
        return Map.of("compatibilityLevel", subjects.level(subject));
    }

    private Object configure(Request request) throws IOException {
        Compatibility level =
                Compatibility.named(request.body().path("compatibility").asString(""));
        editor.configure(subject(request), level);
        return Map.of("compatibility", level);
    }

    private Object unconfigure(Request request) throws IOException {
        Object before = level(subject(request), false);
        editor.configure(subject(request), null);
        return before;
    }

    private Definition definition(Request request) {
        JsonNode body = request.body();
        if (body.hasNonNull("schemaType")
                && !body.get("schemaType").asString("").equals("AVRO"))
            throw new Refusal(Code.INVALID_SCHEMA, "This registry takes only schemas of the type AVRO.");
        if (!body.path("schema").isString())
            throw new Refusal(
                    Code.INVALID_SCHEMA, "The request must have the schema's text as a string in \"schema\".");
        var references = new ArrayList<Definition.Reference>();
        for (JsonNode each : body.path("references")) {
            references.add(new Definition.Reference(
                    each.path("name").asString(""),
                    each.path("subject").asString(""),
                    each.path("version").asInt(0)));
        }
        return subjects.define(body.get("schema").asString(), references);
    }

    private static String subject(Request request) {
        return request.path().size() > 1 ? request.path().get(1) : Subjects.GLOBAL;
    }

    private Version version(Request request) {
        return subjects.version(subject(request), request.path().get(3), request.flag("deleted"));
    }

    private List<Version> withId(Request request) {
        return subjects.withId(request.path().get(2));
    }

    private Stream<Version> uses(Request request) {
        return withId(request).stream().filter(version -> request.flag("deleted") || !version.deleted());
    }

    private Stream<Version> listed(Request request) {
        return subjects.all()
                .filter(version -> request.flag("deleted") || !version.deleted())
                .filter(version -> version.subject().startsWith(request.query().getOrDefault("subjectPrefix", "")));
    }

    private static Map<String, Object> entry(Version version) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("subject", version.subject());
        entry.put("version", version.number());
        entry.put("id", version.id());
        entry.putAll(schema(version.definition()));
        return entry;
    }

    private static Map<String, Object> schema(Definition definition) {
        var schema = new LinkedHashMap<String, Object>();
        if (!definition.references().isEmpty()) schema.put("references", definition.references());
        schema.put("schema", definition.text());
        return schema;
    }
}
