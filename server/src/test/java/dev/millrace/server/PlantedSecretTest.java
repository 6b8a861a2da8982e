package dev.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.flow.FlowView;
import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Role;
import dev.millrace.server.watch.Statistics;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Puts a secret into a flow in every way there is, and looks for it everywhere. It walks the route table, so a route
 * added later is searched too: every GET, with every id that any answer has named, and with every choice of format.
 * On the way it makes sure that a viewer sees neither content nor attribute values.
 */
@Tag("slow")
class PlantedSecretTest {
    private static final String SECRET = "pl4nted-s3cret";
    private static final String DATA = "CARD NUMBER";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\w+}");
    private static final Pattern ID_FIELD = Pattern.compile("(?i).*id|identifier|uuid|position|version");

    private static final String FLOW = """
            name: Secretive
            parameters:
              written: {sensitive: true, file: 'VAULT'}
              given: {sensitive: true}
            services:
              Literal: {ConfluentSchemaRegistry: {Schema Registry URLs: "http://127.0.0.1:PORT", Authentication Type: BASIC, Username: me, Password: SECRET-2}}
              Referring: {ConfluentSchemaRegistry: {Schema Registry URLs: "http://127.0.0.1:PORT", Authentication Type: BASIC, Username: me, Password: "#{written}#{given}"}}
            steps:
              Make:
                GenerateFlowFile: {Custom Text: "${literal('card number'):toUpper()}", note: "${literal('card number'):toUpper()}"}
                Run Schedule: 1 hour
                routes: {success: Log}
              Log:
                LogAttribute: {}
                routes: {success: Pry}
              Pry:
                UpdateAttribute: {copy: "#{written}", other: "${given}"}
                terminate: [success]
            """.replace("SECRET", SECRET);

    @TempDir
    Path folder;

    private final List<String> seen = new ArrayList<>();
    private final Set<String> ids = new LinkedHashSet<>(List.of("root", "0"));
    private final Set<String> answered = new HashSet<>();

    @Test
    void itAppearsInNoAnswerLogOrFile(@TempDir Path vault) throws Exception {
        // The registries are never asked for a schema; the port is held so that they could reach nothing else.
        try (var held = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String yaml = FLOW.replace("PORT", Integer.toString(held.getLocalPort()))
                    .replace(
                            "VAULT",
                            Files.writeString(vault.resolve("secret"), SECRET + "-1")
                                    .toString());
            Path file = Files.writeString(folder.resolve("flow.yaml"), yaml);
            List<String> log;
            try (var server =
                    TestServer.start(folder, options -> options.withFlow(file, Map.of("given", SECRET + "-3")))) {
                log = server.log();
                try (Events<Statistics> stream = server.admin().events("/api/statistics/stream", Statistics.class)) {
                    stream.next(now -> now.queues().values().stream().anyMatch(queue -> queue.count() > 0));
                }
                plant(server.admin(), yaml);
                walk(server);
            }
            assertThat(answered)
                    .contains(
                            "/api/flow/download",
                            "/api/audit",
                            "/nifi-api/controller-services/{id}",
                            "/nifi-api/process-groups/{id}/download",
                            "/api/provenance/events/{id}",
                            "/api/queues/{id}/flowfiles");
            assertThat(seen).anyMatch(answer -> answer.contains(DATA)).noneMatch(PlantedSecretTest::reveals);
            assertThat(log).isNotEmpty().noneMatch(PlantedSecretTest::reveals);
            try (Stream<Path> files = Files.walk(folder)) {
                assertThat(files.filter(Files::isRegularFile))
                        .allSatisfy(found -> assertThat(reveals(read(found))).isFalse());
            }
        }
    }

    private void plant(Client editor, String yaml) {
        note(editor.get("/api/flow/text"));
        String changed = yaml.replace(SECRET, SECRET + "-4");
        note(editor.put("/api/flow/text", Map.of("text", changed, "dryRun", true))
                .succeeded());
        note(editor.put("/api/flow/text", Map.of("text", changed)).succeeded());
        note(editor.post("/api/flow/imports?name=copy.yaml", yaml).succeeded());
        FlowView flow = editor.get("/api/flow", FlowView.class);
        String service = flow.elements().stream()
                .filter(element -> element.name().equals("Literal"))
                .findFirst()
                .orElseThrow()
                .id();
        var typed = Map.of("properties", Map.of("Password", SECRET + "-5"));
        note(editor.post("/api/flow/checks", Map.of("id", service, "set", typed))
                .succeeded());
        List<Object> edits = List.of(
                Map.of("type", "update", "id", service, "set", typed),
                Map.of(
                        "type",
                        "setContext",
                        "name",
                        "More",
                        "parameters",
                        Map.of("typed", Map.of("sensitive", true, "value", SECRET + "-6"))));
        note(editor.post("/api/flow/edits", Map.of("revision", flow.revision(), "edits", edits))
                .succeeded());
        note(editor.post("/api/flow/clippings", Map.of("ids", List.of(service))).succeeded());

        String root = "/api/versioned-groups/" + flow.rootId();
        note(editor.post(root, Map.of("bucket", "0", "flow", "0")).succeeded());
        String nifiService = "/nifi-api/controller-services/"
                + editor.get("/nifi-api/flow/process-groups/root/controller-services")
                        .json()
                        .at("/controllerServices/0/id")
                        .asString();
        var login = Map.of("properties", Map.of("Password", SECRET + "-7", "Username", "you"));
        note(editor.put(
                        nifiService,
                        Map.of("revision", editor.get(nifiService).json().get("revision"), "component", login))
                .succeeded());
        var parameter = Map.of("parameter", Map.of("name", "key", "sensitive", true, "value", SECRET + "-8"));
        note(editor.post(
                        "/nifi-api/parameter-contexts",
                        Map.of("component", Map.of("name", "Theirs", "parameters", List.of(parameter))))
                .succeeded());
        note(editor.post(root + "/commits", Map.of()).succeeded());

        // What is refused must not be quoted either.
        note(editor.post("/api/flow/edits", Map.of("revision", 0, "edits", edits)));
        note(editor.post("/api/flow/edits", "{\"revision\": " + SECRET));
        note(editor.put(
                "/api/flow/text", Map.of("text", yaml.replace("Password: " + SECRET, "Password: \"" + SECRET))));
        note(editor.put("/api/flow/text", Map.of("text", yaml.replace("Password: " + SECRET, "Password: *" + SECRET))));
        note(editor.post("/api/session", Map.of("user", SECRET, "password", SECRET)));
    }

    /** Routes without a placeholder go first, since they name the ids for the others. */
    private void walk(TestServer server) {
        List<Operation> reads = server.routes().stream()
                .filter(route -> route.method().equals("GET") && route.event() == null)
                .sorted(Comparator.comparingLong(
                        route -> PLACEHOLDER.matcher(route.path()).results().count()))
                .toList();
        for (Operation route : reads) {
            for (String path : paths(route.path())) {
                Answer answer = note(server.admin().get(path));
                if (answer.status() != 200) continue;
                answered.add(route.path());
                assertThat(server.as(Role.VIEWER).get(path).text()).as(path).doesNotContain(DATA);
                choices(route).forEach(query -> note(server.admin().get(path + query)));
            }
        }
    }

    /** The path with its first placeholder filled by every id, and any others by a few. */
    private List<String> paths(String pattern) {
        Matcher placeholder = PLACEHOLDER.matcher(pattern);
        if (!placeholder.find()) return List.of(pattern);
        return ids.stream()
                .map(id -> placeholder.replaceFirst(Matcher.quoteReplacement(TestServer.encode(id))))
                .flatMap(path -> Stream.of("0", "1").map(PLACEHOLDER.matcher(path)::replaceAll))
                .distinct()
                .toList();
    }

    private static Stream<String> choices(Operation route) {
        return route.queries().stream()
                .filter(query -> query.type().isEnum())
                .flatMap(query -> Stream.of(query.type().getEnumConstants())
                        .map(value -> "?" + query.name() + "=" + ((Enum<?>) value).name()));
    }

    private Answer note(Answer answer) {
        seen.add(answer + " " + answer.response().headers());
        if (answer.status() == 200
                && answer.header("Content-Type").startsWith("application/json")
                && answer.header("Content-Disposition").isEmpty()) collectIds(answer.json());
        return answer;
    }

    private void collectIds(JsonNode node) {
        node.forEachEntry((name, value) -> {
            if (ID_FIELD.matcher(name).matches()
                    && value.isValueNode()
                    && !value.asString().isEmpty()) ids.add(value.asString());
        });
        node.forEach(this::collectIds);
    }

    private static boolean reveals(String text) {
        return text.contains(SECRET)
                || text.contains(Base64.getEncoder()
                        .encodeToString(SECRET.substring(0, 12).getBytes(UTF_8)));
    }

    /** Git keeps its objects deflated. */
    private static String read(Path file) throws IOException {
        boolean isGitObject = file.toString().matches(".*/objects/\\p{XDigit}{2}/\\p{XDigit}{38}");
        try (InputStream in =
                isGitObject ? new InflaterInputStream(Files.newInputStream(file)) : Files.newInputStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
