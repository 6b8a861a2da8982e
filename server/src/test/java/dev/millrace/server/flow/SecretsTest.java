package dev.millrace.server.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    static final String SECRET = "tr0ub4dor";
    static final String SERVICE = "services/TLS";
    static final String ADD =
            "{'type': 'add', 'kind': 'SERVICE', 'set': {'name': 'TLS', 'component': 'StandardSSLContextService', 'properties': {'Truststore Password': '%s'}}}";

    @TempDir
    Path folder;

    Editor editor;

    @AfterEach
    void nothingShowsIt() throws IOException {
        try (Editor closing = editor;
                Stream<Path> files = Files.walk(folder)) {
            for (String route : List.of("", "/text", "/history", "/download", "/download?format=NIFI"))
                assertThat(closing.client().get("/api/flow" + route).succeeded().text())
                        .doesNotContain(SECRET);
            for (Path file : files.filter(Files::isRegularFile).toList())
                assertThat(new String(Files.readAllBytes(file), UTF_8))
                        .as(file.toString())
                        .doesNotContain(SECRET);
            assertThat(closing.server().log()).noneMatch(line -> line.contains(SECRET));
        }
    }

    /** Whether the server keeps a secret for the parameter that this element uses. */
    boolean isStoredFor(String id) {
        ContextView.ParameterView parameter = editor.flow().contexts().stream()
                .flatMap(context -> context.parameters().stream())
                .filter(each -> each.users().contains(id))
                .findFirst()
                .orElseThrow();
        return parameter.stored();
    }

    @Test
    void aTypedSecretIsKeptThroughEditsMovesCopiesAndRestarts() throws IOException {
        editor = new Editor(TestServer.start(folder, Editor.FLOW));
        assertThat(editor.attempt(ADD.formatted(SECRET)).succeeded().text()).doesNotContain(SECRET);
        assertThat(editor.text()).contains("Truststore Password: \"#{tls.truststore.password}\"");
        assertThat(Files.getPosixFilePermissions(folder.resolve("data/flow/secret.key")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        editor.update(SERVICE, "{'name': 'Certificates', 'properties': {'Truststore Type': 'PKCS12'}}");
        editor.edit(
                "{'type': 'paste', 'ids': ['" + SERVICE + "']}",
                "{'type': 'setContext', 'name': 'Other'}",
                "{'type': 'add', 'kind': 'GROUP', 'set': {'parameterContext': 'Other'}}",
                "{'type': 'move', 'ids': ['" + SERVICE + "'], 'groupId': 'Group'}");
        editor.restart();

        assertThat(editor.element(SERVICE).component().hidden()).containsExactly("Truststore Password");
        assertThat(isStoredFor(SERVICE)).isTrue();
        assertThat(isStoredFor("services/Certificates 2")).isTrue();

        editor.edit("{'type': 'remove', 'ids': ['Group', 'services/Certificates 2']}");
        assertThat(editor.text()).doesNotContain("password");
        editor.travel("undo").succeeded();
        assertThat(isStoredFor(SERVICE)).isTrue();
    }

    @Test
    void aSensitiveParameterCannotBeReadThroughAPlainPropertyOrItsFlag() throws IOException {
        editor = new Editor(TestServer.start(folder, Editor.FLOW));
        editor.edit(
                "{'type': 'setContext', 'name': 'Mine', 'parameters': {'key': {'sensitive': true, 'value': '" + SECRET
                        + "'}}}",
                "{'type': 'update', 'id': 'root', 'set': {'parameterContext': 'Mine'}}",
                "{'type': 'update', 'id': 'Make', 'set': {'properties': {'Batch Size': '#{key}'}}}");
        assertThat(editor.problems("Make"))
                .singleElement()
                .asString()
                .contains("\"key\" is sensitive, and this property is not");

        editor.edit(
                "{'type': 'setContext', 'name': 'Mine', 'rename': 'Ours', 'parameters': {'key': {'description': 'kept'}}}");
        assertThat(isStoredFor("Make")).isTrue();
        editor.replace(editor.text().replace("sensitive: true", "sensitive: false"))
                .succeeded();
        assertThat(editor.problems("Make")).singleElement().asString().contains("\"key\" has no value");
        editor.edit("{'type': 'setContext', 'name': 'Ours', 'parameters': {'key': {'sensitive': true}}}");
        assertThat(isStoredFor("Make")).isFalse();
    }

    @Test
    void aValueFromTheCommandLineIsNotSavedNorGivenToAPlainParameter() throws IOException {
        String parameters = "parameters: {size: '1', key: {sensitive: true, env: NO_SUCH_VARIABLE}}\n";
        Path file = Files.writeString(folder.resolve("flow.yaml"), Editor.FLOW + parameters);
        editor = new Editor(
                TestServer.start(folder, options -> options.withFlow(file, Map.of("size", "many", "key", SECRET))));

        editor.update("Make", "{'properties': {'Batch Size': '#{size}'}}");
        assertThat(editor.problems("Make")).singleElement().asString().contains("\"many\" is not a whole number");
        assertThat(editor.text()).contains(parameters);
        assertThat(editor.edit("{'type': 'setContext', 'name': 'Orders', 'parameters': {'size': {'value': '2'}}}")
                        .notes())
                .containsExactly("The parameter \"size\" is given on the command line, and that value still holds.");

        assertThat(editor.replace(editor.text().replace("sensitive: true, ", ""))
                        .refusal(400))
                .contains("would stop being sensitive");
        editor.edit(
                "{'type': 'setContext', 'name': 'Orders', 'parameters': {'key': {'sensitive': false}}}",
                "{'type': 'update', 'id': 'Make', 'set': {'properties': {'Batch Size': '#{key}'}}}");
        assertThat(editor.problems("Make")).singleElement().asString().contains("\"key\" has no value");
    }

    @Test
    void aSecretInTheFileIsNotShownAndLeavesItWithTheFirstEdit() throws IOException {
        String service = "services: {TLS: {StandardSSLContextService: {Truststore Password: " + SECRET + "}}}\n";
        editor = new Editor(TestServer.start(folder, Editor.FLOW + service));
        assertThat(editor.text()).doesNotContain(SECRET);
        assertThat(editor.server().log()).anyMatch(line -> line.contains("has secrets in plain text"));

        editor.edit("{'type': 'add', 'kind': 'FUNNEL'}");
        assertThat(folder.resolve("flow.yaml")).content().doesNotContain(SECRET);
        editor.replace(Editor.FLOW + service).succeeded();
        editor.restart();
        assertThat(isStoredFor(SERVICE)).isTrue();
    }

    @Test
    void aStepGetsItsSecretAfterARestartAndARenameByHand() throws Exception {
        editor = new Editor(TestServer.start(folder, Editor.FLOW + "parameters: {key: {sensitive: true}}\n"));
        editor.queueAnOrder();
        editor.operate("stop", "Done").succeeded();
        editor.edit(
                "{'type': 'setContext', 'name': 'Orders', 'parameters': {'key': {'value': '" + SECRET + "'}}}",
                "{'type': 'update', 'id': 'Stamp', 'set': {'properties': {'size': '${literal(#{key}):length()}'}, 'sensitive': ['size']}}");
        Files.writeString(folder.resolve("flow.yaml"), editor.text().replace("name: Orders", "name: Sales"));
        editor.restart();
        editor.operate("start", "Stamp").succeeded();
        Editor.await(() -> editor.queued("Stamp -> Done") == 1);

        assertThat(editor.server()
                        .server()
                        .workspace()
                        .engine()
                        .listQueue("Stamp -> Done", 1)
                        .getFirst()
                        .file()
                        .attribute("size"))
                .isEqualTo("9");
        editor.edit("{'type': 'setContext', 'name': 'Sales', 'parameters': {'key': {'value': ''}}}");
        editor.restart();
        assertThat(isStoredFor("Stamp")).isFalse();
    }

    @Test
    void textAroundAParameterIsNoSecret() throws IOException {
        editor = new Editor(TestServer.start(folder, Editor.FLOW + "parameters: {key: {sensitive: true}}\n"));
        editor.edit(ADD.formatted("prefix-#{key}"));

        assertThat(editor.text()).contains("prefix-#{key}");
    }
}
