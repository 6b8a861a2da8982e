package dev.millrace.server.nifi;

import static dev.millrace.server.nifi.Script.id;
import static dev.millrace.server.nifi.Script.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.TestServer;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class NifiApiTest {
    private static final String GENERATE = "org.apache.nifi.processors.standard.GenerateFlowFile";
    private static final String LOG = "org.apache.nifi.processors.standard.LogAttribute";
    private static final String HOURLY =
            "{'schedulingPeriod': '1 hour', 'properties': {'generate-ff-custom-text': 'hello'}}";
    private static final String END = "{'autoTerminatedRelationships': ['success']}";

    @TempDir
    static Path folder;

    static TestServer server;
    static Script nifi;

    JsonNode group;

    @BeforeAll
    static void start() throws IOException {
        server = TestServer.start(folder);
        nifi = Script.signIn(server, Role.EDITOR);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void makeGroup(TestInfo test) {
        group = nifi.create(
                "root",
                "process-groups",
                "{'name': '%s', 'position': {'x': 0, 'y': 0}, 'comments': ''}",
                test.getDisplayName());
    }

    @Test
    void saysWhatItIsAndHas() {
        assertThat(text(nifi.get("/flow/current-user"), "/identity")).isEqualTo("editor");
        assertThat(text(nifi.get("/flow/about"), "/about/version")).startsWith("2.");
        assertThat(text(
                        nifi.get("/system-diagnostics"),
                        "/systemDiagnostics/aggregateSnapshot/versionInfo/niFiVersion"))
                .startsWith("2.");
        assertThat(text(nifi.get("/flow/process-groups/root/status"), "/processGroupStatus/id"))
                .isEqualTo(id(nifi.get("/process-groups/root")))
                .isEqualTo(
                        UUID.fromString(text(group, "/component/parentGroupId")).toString());
        assertThat(nifi.get("/flow/process-groups/root").at("/processGroupFlow/flow/processGroups"))
                .extracting(each -> text(each, "/status/name"))
                .contains("saysWhatItIsAndHas()");
        assertThat(nifi.get("/flow/processor-types").get("processorTypes"))
                .extracting(type -> text(type, "/type") + " " + text(type, "/bundle/artifact"))
                .contains(GENERATE + " nifi-standard-nar");
        assertThat(nifi.get("/flow/controller-service-types")
                        .get("controllerServiceTypes")
                        .findValuesAsString("type"))
                .contains("org.apache.nifi.json.JsonTreeReader")
                .doesNotContain(GENERATE);
        assertThat(nifi.call("GET", "/processors/" + id(group)).refusal(404))
                .isEqualTo("There is no processor with the id " + id(group) + ".");
        assertThat(server.admin().get("/api/openapi.json").text()).doesNotContain("/nifi-api");
    }

    @Test
    void updatesArePartialAndOnlyAChangeOfTheSameComponentMakesThemStale() {
        JsonNode make = nifi.processor(id(group), GENERATE, HOURLY);
        assertThat(text(make, "/status/runStatus") + " " + text(make, "/component/validationStatus"))
                .isEqualTo("Invalid INVALID");
        nifi.connect(make, nifi.processor(id(group), LOG, END));

        JsonNode renamed = nifi.update(
                        "processors",
                        make,
                        "{'name': 'Make', 'config': {'properties': {'a': 'b', 'generate-ff-custom-text': null}}}")
                .json();

        assertThat(List.of(
                        id(renamed),
                        text(renamed, "/status/name"),
                        text(renamed, "/status/runStatus"),
                        text(renamed, "/component/config/schedulingPeriod")))
                .containsExactly(id(make), "Make", "Stopped", "1 hour");
        assertThat(renamed.at("/component/config/properties/Custom Text").isNull())
                .isTrue();
        assertThat(nifi.update("processors", make, "{'name': 'Late'}").refusal(400))
                .startsWith("That is not the most up-to-date revision of \"Make\", which is at 2.");
        String before = server.server().workspace().current().text();
        JsonNode echoed = nifi.update("processors", renamed, "%s", renamed.get("component"))
                .json();
        assertThat(server.server().workspace().current().text()).isEqualTo(before);
        server.admin()
                .post("/api/flow/disable", Map.of("ids", List.of(text(group, "/component/name"))))
                .succeeded();
        nifi.update("processors", echoed, "{'name': 'Late'}").refusal(400);
        assertThat(nifi.get("/process-groups/root/processors?includeDescendantGroups=True")
                        .get("processors"))
                .extracting(Script::id)
                .contains(id(make));
        assertThat(nifi.get("/process-groups/root/processors").get("processors"))
                .isEmpty();
    }

    @Test
    void whatRunOnceQueuesIsCountedListedAndDropped() {
        JsonNode make = nifi.processor(id(group), GENERATE, HOURLY);
        JsonNode link = nifi.connect(make, nifi.processor(id(group), LOG, END));
        String queue = "/flowfile-queues/" + id(link);
        assertThat(text(link, "/sourceType") + " " + text(link, "/component/destination/groupId"))
                .isEqualTo("PROCESSOR " + id(group));

        nifi.runOnce(make);

        assertThat(text(nifi.fresh("process-groups", group), "/status/aggregateSnapshot/queued"))
                .isEqualTo("1 (5 bytes)");
        assertThat(
                        text(
                                nifi.get("/flow/process-groups/" + id(group) + "/status"),
                                "/processGroupStatus/aggregateSnapshot/connectionStatusSnapshots/0/connectionStatusSnapshot/queuedCount"))
                .isEqualTo("1");
        String uuid =
                text(nifi.call("POST", queue + "/listing-requests").json(), "/listingRequest/flowFileSummaries/0/uuid");
        assertThat(nifi.call("GET", queue + "/flowfiles/" + uuid + "/content").text())
                .isEqualTo("hello");
        nifi.delete("connections", link).refusal(409);
        nifi.delete("process-groups", group).refusal(409);
        JsonNode drop = nifi.get(queue + "/drop-requests/"
                + text(nifi.call("POST", queue + "/drop-requests").json(), "/dropRequest/id"));
        assertThat(text(drop, "/dropRequest/finished") + " " + text(drop, "/dropRequest/droppedCount"))
                .isEqualTo("true 1");
        nifi.delete("connections", link).succeeded();
        nifi.delete("processors", make).succeeded();
        nifi.delete("process-groups", group).succeeded();
        nifi.call("GET", "/process-groups/" + id(group)).refusal(404);
    }

    @Test
    void anOperatorStartsAndStopsProcessorsPortsAndGroups() {
        JsonNode make = nifi.processor(id(group), GENERATE, HOURLY);
        JsonNode port = nifi.create(id(group), "output-ports", "{'name': 'Out'}");
        nifi.connect(make, port);
        nifi.create(
                "root",
                "connections",
                "{'source': {'id': '%s'}, 'destination': {'id': '%s'}}",
                id(port),
                id(nifi.create("root", "funnels", "{}")));
        Script operator = Script.signIn(server, Role.OPERATOR);
        assertThat(text(port, "/component/state")).isEqualTo("STOPPED");

        for (String state : List.of("DISABLED", "STOPPED", "RUNNING"))
            assertThat(text(operator.setState("processors", make, state), "/component/state"))
                    .isEqualTo(state);
        assertThat(nifi.delete("processors", make).refusal(409))
                .isEqualTo("\"GenerateFlowFile\" is running. Stop it first.");
        for (String state : List.of("RUNNING", "STOPPED")) {
            assertThat(text(
                            operator.call(
                                            "PUT",
                                            "/flow/process-groups/" + id(group),
                                            "{'id': '%s', 'state': '%s'}",
                                            id(group),
                                            state)
                                    .json(),
                            "/state"))
                    .isEqualTo(state);
            assertThat(text(nifi.fresh("process-groups", group), "/" + state.toLowerCase(Locale.ROOT) + "Count"))
                    .isEqualTo("2");
        }
        assertThat(operator.call("PUT", "/flow/process-groups/root", "{'state': 'ON'}")
                        .refusal(400))
                .isEqualTo("The field \"state\" must be one of RUNNING, STOPPED, ENABLED, DISABLED.");
    }

    @Test
    void aServiceIsNamedByItsUuidAndItsMaskKeepsItsSecret() {
        JsonNode service = nifi.create(
                id(group),
                "controller-services",
                "{'type': 'ConfluentSchemaRegistry', 'name': 'Schemas', 'properties': {'Authentication Type': 'BASIC', 'Username': 'me', 'Password': 'hunter2'}}");
        assertThat(text(service, "/component/state") + " " + text(service, "/component/properties/Password"))
                .isEqualTo("DISABLED ********");
        long revision = server.server().workspace().current().revision();

        nifi.update("controller-services", service, "{'properties': {'password': '********', 'Password': '********'}}")
                .succeeded();

        assertThat(server.server().workspace().current().revision()).isEqualTo(revision);
        JsonNode reader = nifi.create(
                id(group),
                "controller-services",
                "{'type': 'JsonTreeReader', 'properties': {'schema-registry': '%s', 'schema-access-strategy': 'schema-name'}}",
                id(service));
        assertThat(text(reader, "/component/properties/Schema Registry"))
                .isEqualTo(id(service))
                .isEqualTo(text(reader, "/component/properties/schema-registry"));
        assertThat(text(nifi.fresh("controller-services", service), "/component/referencingComponents/0/id"))
                .isEqualTo(id(reader));
        assertThat(text(nifi.setState("controller-services", service, "ENABLED"), "/status/runStatus"))
                .isEqualTo("ENABLED");
        assertThat(nifi.delete("controller-services", service).refusal(409))
                .isEqualTo("\"Schemas\" is enabled. Disable it first.");
        nifi.delete("controller-services", reader).succeeded();
        assertThat(nifi.get("/flow/process-groups/" + id(group) + "/controller-services")
                        .get("controllerServices"))
                .extracting(Script::id)
                .containsExactly(id(service));
    }

    @Test
    void parametersAreUpdatedOneByOne() {
        JsonNode context = nifi.call(
                        "POST",
                        "/parameter-contexts",
                        "{'component': {'name': 'Prod', 'inheritedParameterContexts': [], 'parameters': [{'parameter': {'name': 'text', 'value': 'one'}}, {'parameter': {'name': 'key', 'value': 'hunter2', 'sensitive': true}}]}}")
                .json();
        assertThat(text(
                        nifi.update("process-groups", group, "{'parameterContext': {'id': '%s'}}", id(context))
                                .json(),
                        "/component/parameterContext/id"))
                .isEqualTo(id(context));

        assertThat(values(nifi.updateParameters(context, "{'name': 'text', 'value': 'two', 'sensitive': false}")))
                .containsExactly("text=two", "key=********");
        long revision = server.server().workspace().current().revision();
        nifi.updateParameters(context, "{'name': 'key', 'value': '********', 'sensitive': true}");
        assertThat(server.server().workspace().current().revision()).isEqualTo(revision);
        assertThat(nifi.submit(context, "{'name': 'key', 'value': 'plain', 'sensitive': false}")
                        .refusal(409))
                .isEqualTo("The parameter \"key\" is sensitive, and an update cannot change that. Delete it first.");
        assertThat(values(nifi.updateParameters(context, "{'name': 'key', 'valueRemoved': true}")))
                .containsExactly("text=two", "key=");
        assertThat(values(nifi.updateParameters(context, "{'name': 'text', 'valueRemoved': true}")))
                .containsExactly("key=", "text=");
        assertThat(values(nifi.updateParameters(context, "{'name': 'key'}"))).containsExactly("text=");
        assertThat(id(nifi.update("parameter-contexts", nifi.fresh("parameter-contexts", context), "{'name': 'Live'}")
                        .json()))
                .isEqualTo(id(context));
        assertThat(nifi.get("/flow/parameter-contexts").get("parameterContexts"))
                .extracting(each -> text(each, "/component/name"))
                .contains("Live");
        nifi.delete("parameter-contexts", context).succeeded();
        assertThat(nifi.fresh("process-groups", group).has("parameterContext")).isFalse();
    }

    @Test
    void aDownloadedDefinitionIsUploadedAsAStoppedCopy() {
        nifi.connect(nifi.processor(id(group), GENERATE, HOURLY), nifi.processor(id(group), LOG, END));
        String definition = nifi.call(
                        "GET", "/process-groups/" + id(group) + "/download?includeReferencedServices=False")
                .succeeded()
                .text();
        String form = Map.of(
                        "clientId",
                        "me",
                        "file",
                        definition,
                        "groupName",
                        "Copy",
                        "positionX",
                        "10.0",
                        "positionY",
                        "20")
                .entrySet()
                .stream()
                .map(part -> "--edge\r\nContent-Disposition: form-data; name=\"" + part.getKey() + "\"\r\n\r\n"
                        + part.getValue() + "\r\n")
                .collect(Collectors.joining("", "", "--edge--\r\n"));

        JsonNode copy = nifi.client()
                .with("Content-Type", "multipart/form-data; boundary=edge")
                .post("/nifi-api/process-groups/root/process-groups/upload", form)
                .json();

        assertThat(List.of(text(copy, "/component/name"), text(copy, "/stoppedCount"), text(copy, "/position/y")))
                .containsExactly("Copy", "2", "20.0");
    }

    @Test
    void showsStateBulletinsAndCounters() {
        JsonNode make = nifi.processor(id(group), GENERATE, HOURLY);
        JsonNode count = nifi.processor(id(group), "CountText", "{'autoTerminatedRelationships': ['failure']}");
        JsonNode mark = nifi.processor(
                id(group),
                "UpdateAttribute",
                "{'autoTerminatedRelationships': ['set state fail'], 'properties': {'Store State': 'Store state locally', 'Stateful Variables Initial Value': '0', 'last': 'it'}}");
        JsonNode warn = nifi.processor(
                id(group),
                "SplitJson",
                "{'autoTerminatedRelationships': ['split', 'original', 'failure'], 'properties': {'JsonPath Expression': '$.*'}}");
        List<JsonNode> chain = List.of(make, count, mark, warn);
        for (int i = 1; i < chain.size(); i++) nifi.connect(chain.get(i - 1), chain.get(i));
        chain.forEach(nifi::runOnce);

        String state = "/processors/" + id(mark) + "/state";
        assertThat(text(nifi.get(state), "/componentState/localState/state/0/value"))
                .isEqualTo("it");
        assertThat(nifi.call("POST", state + "/clear-requests").json().requiredAt("/componentState/localState/state"))
                .isEmpty();
        String board = "/flow/bulletin-board?groupId=other%7C" + id(group);
        assertThat(text(nifi.get(board), "/bulletinBoard/bulletins/0/bulletin/message"))
                .contains("hello");
        assertThat(Script.signIn(server, Role.VIEWER)
                        .get(board + "&message=hello")
                        .requiredAt("/bulletinBoard/bulletins"))
                .isEmpty();
        JsonNode counter = nifi.get("/counters").at("/counters/aggregateSnapshot/counters/0");
        assertThat(counter.get("valueCount").asLong()).isPositive();
        assertThat(text(nifi.call("PUT", "/counters/" + id(counter)).json(), "/counter/valueCount"))
                .isEqualTo("0");
    }

    @Test
    void bodiesOfTheWrongShapeAreTheCallersFault() {
        String processors = "/process-groups/" + id(group) + "/processors";
        assertThat(nifi.call("POST", processors, "{}").refusal(400)).isEqualTo("The field \"component\" is required.");
        assertThat(nifi.call("POST", processors, "{'component': {'type': 'Nope'}}")
                        .refusal(400))
                .startsWith("Millrace has no component \"Nope\".");
        for (String rest : List.of(
                "'config': 1",
                "'config': {'properties': [1]}",
                "'config': {'properties': {'a': {}}}",
                "'position': 'x'",
                "'name': {}",
                "'state': 'ON'"))
            nifi.call("POST", processors, "{'component': {'type': 'LogAttribute', " + rest + "}}")
                    .refusal(400);
        assertThat(nifi.get(processors).get("processors")).isEmpty();
    }

    @Test
    void idsOutlastARestart(@TempDir Path other) throws IOException {
        try (TestServer first = TestServer.start(other)) {
            JsonNode log = new Script(first.admin()).processor("root", LOG, END);
            new Script(first.admin())
                    .update("processors", log, "{'name': 'Renamed'}")
                    .succeeded();
            try (TestServer second = first.restart()) {
                assertThat(text(new Script(second.admin()).fresh("processors", log), "/component/name"))
                        .isEqualTo("Renamed");
            }
        }
    }

    private static List<String> values(JsonNode context) {
        return context.at("/component/parameters")
                .valueStream()
                .map(each -> text(each, "/parameter/name") + "="
                        + each.at("/parameter/value").asString(""))
                .toList();
    }
}
