package dev.millrace.server.nifi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.Answer;
import dev.millrace.server.Client;
import dev.millrace.server.TestServer;
import dev.millrace.server.http.Role;
import tools.jackson.databind.JsonNode;

/** Makes the requests that NiPyAPI makes. Bodies are JSON with single quotes, and {@code %s} for values. */
record Script(Client client) {
    static Script signIn(TestServer server, Role role) {
        server.as(role);
        Answer token = server.anonymous()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post(
                        "/nifi-api/access/token",
                        "username=" + role + "&password=" + TestServer.encode(TestServer.password(role)));
        assertThat(token.succeeded().header("Content-Type")).startsWith("text/plain");
        return new Script(server.anonymous().withToken(token.text()).with("Content-Type", "application/json"));
    }

    static String id(JsonNode entity) {
        return entity.get("id").asString();
    }

    static String text(JsonNode entity, String pointer) {
        return entity.requiredAt(pointer).asString();
    }

    JsonNode get(String path) {
        return call("GET", path).json();
    }

    Answer call(String method, String path) {
        return client.call(method, "/nifi-api" + path, null);
    }

    Answer call(String method, String path, String body, Object... values) {
        return client.call(method, "/nifi-api" + path, body.replace('\'', '"').formatted(values));
    }

    JsonNode create(String groupId, String resource, String component, Object... values) {
        Answer answer = call(
                "POST",
                "/process-groups/" + groupId + "/" + resource,
                "{'revision': {'version': 0}, 'component': " + component + "}",
                values);
        assertThat(answer.status()).as(answer::toString).isEqualTo(201);
        return answer.json();
    }

    JsonNode processor(String groupId, String type, String config) {
        return create(
                groupId,
                "processors",
                "{'type': '%s', 'position': {'x': 1.0, 'y': 2.0}, 'config': " + config + "}",
                type);
    }

    JsonNode connect(JsonNode from, JsonNode to) {
        return create(
                text(from, "/component/parentGroupId"),
                "connections",
                "{'source': {'id': '%s'}, 'destination': {'id': '%s'}, 'selectedRelationships': ['success']}",
                id(from),
                id(to));
    }

    /** With the revision that the entity has, which may be stale. */
    Answer update(String resource, JsonNode entity, String component, Object... values) {
        return call(
                "PUT",
                "/" + resource + "/" + id(entity),
                "{'revision': " + entity.get("revision") + ", 'component': " + component + "}",
                values);
    }

    JsonNode fresh(String resource, JsonNode entity) {
        return get("/" + resource + "/" + id(entity));
    }

    JsonNode setState(String resource, JsonNode entity, String state) {
        return call(
                        "PUT",
                        "/" + resource + "/" + id(entity) + "/run-status",
                        "{'revision': %s, 'state': '%s'}",
                        fresh(resource, entity).get("revision"),
                        state)
                .json();
    }

    void runOnce(JsonNode processor) {
        JsonNode now = setState("processors", processor, "RUN_ONCE");
        while (!text(now, "/component/state").equals("STOPPED")) now = fresh("processors", processor);
    }

    Answer delete(String resource, JsonNode entity) {
        return call(
                "DELETE",
                "/" + resource + "/" + id(entity) + "?version=" + text(fresh(resource, entity), "/revision/version"));
    }

    /** Submits, polls and deletes an update, and reads the context again. */
    JsonNode updateParameters(JsonNode context, String parameter) {
        String requests = "/parameter-contexts/" + id(context) + "/update-requests";
        String request = requests + "/" + text(submit(context, parameter).json(), "/request/requestId");
        assertThat(text(get(request), "/request/complete")).isEqualTo("true");
        call("DELETE", request).succeeded();
        return fresh("parameter-contexts", context);
    }

    Answer submit(JsonNode context, String parameter) {
        return call(
                "POST",
                "/parameter-contexts/" + id(context) + "/update-requests",
                "{'revision': %s, 'component': {'parameters': [{'parameter': " + parameter + "}]}}",
                fresh("parameter-contexts", context).get("revision"));
    }
}
