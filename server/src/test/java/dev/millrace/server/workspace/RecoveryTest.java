package dev.millrace.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Status;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.edit.ParameterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a process that dies in the middle of an edit leaves behind, and what the next one makes of it. */
class RecoveryTest {
    static final Catalog CATALOG = Catalog.load(RecoveryTest.class.getClassLoader());
    static final String BEFORE = """
            steps:
              Make: {GenerateFlowFile: , Run Schedule: 1 hour, routes: {success: Old}}
            funnels: [Old, New]
            """;
    static final String AFTER = BEFORE.replace("success: Old", "success: New");

    @TempDir
    Path folder;

    Path file() {
        return folder.resolve("flow.yaml");
    }

    Path stored(String name) {
        return folder.resolve("data/flow").resolve(name);
    }

    Workspace open() throws IOException {
        return new Workspace(file(), Map.of(), CATALOG, EngineOptions.of(folder.resolve("data"), bulletin -> {}), null);
    }

    static void queueOne(Workspace workspace, String connection) throws InterruptedException {
        workspace.start(List.of("Make"));
        while (workspace.engine().listQueue(connection, 1).isEmpty()) Thread.sleep(5);
        workspace.stop(List.of("Make"));
    }

    /** Leaves the files as they are between staging and committing, with data in the queue of one of the two flows. */
    void dieInAnEdit(boolean engineTookIt) throws Exception {
        Files.writeString(file(), BEFORE.replace("Run Schedule", "State: DISABLED, Run Schedule"));
        open().close();
        Files.writeString(file(), BEFORE);
        byte[] state;
        try (Workspace workspace = open()) {
            state = Files.readAllBytes(stored("state.json"));
            workspace.replace(Workspace.ANY_REVISION, "me", "flow.yaml", AFTER.getBytes(UTF_8));
            Files.copy(stored("state.json"), folder.resolve("staged"));
            if (!engineTookIt) workspace.undo(Workspace.ANY_REVISION);
            queueOne(workspace, engineTookIt ? "Make -> New" : "Make -> Old");
        }
        Files.move(folder.resolve("staged"), stored("staged.json"));
        Files.write(stored("state.json"), state);
        Files.writeString(file(), BEFORE);
        Files.writeString(folder.resolve(".flow.yaml.draft"), AFTER);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(60)
    void theFlowIsTheOneWhoseQueuesHoldTheData(boolean engineTookIt) throws Exception {
        dieInAnEdit(engineTookIt);

        try (Workspace workspace = open()) {
            assertThat(file()).hasContent(engineTookIt ? AFTER : BEFORE);
            assertThat(workspace.current().index().find(engineTookIt ? "Make -> New" : "Make -> Old"))
                    .isPresent();
            assertThat(workspace.engine().status().queues())
                    .extracting(Status.Queue::count)
                    .containsExactly(1L);
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("flow.yaml", "data");
        }
    }

    @Test
    @Timeout(60)
    void anEditWhoseTextIsInPlaceCounts() throws Exception {
        dieInAnEdit(true);
        Files.move(folder.resolve(".flow.yaml.draft"), file(), StandardCopyOption.REPLACE_EXISTING);

        try (Workspace workspace = open()) {
            assertThat(workspace.current().revision()).isEqualTo(3);
            assertThat(stored("staged.json")).doesNotExist();
        }
    }

    @Test
    void secretsMoveToTheKeyOfTheEnvironmentAndThenNeedIt() throws IOException {
        var secrets = new StoredSecrets(Map.of(new ParameterKey("Mine", "key"), "tr0ub4dor"));
        Path keyFile = folder.resolve("secret.key");
        SecretBox.Sealed byFile = new SecretBox(keyFile, null).seal(secrets);
        var box = new SecretBox(keyFile, "a key from the environment, long enough");
        SecretBox.Sealed byEnvironment = box.seal(box.open(byFile));

        assertThat(box.open(byEnvironment)).isEqualTo(secrets);
        assertThatThrownBy(() -> new SecretBox(keyFile, null).open(byEnvironment))
                .hasMessageStartingWith(
                        "The flow's secrets cannot be decrypted. Give the key that they were stored with");
        assertThatThrownBy(() -> new SecretBox(keyFile, "short")).hasMessageContaining("needs at least 32 characters");
    }

    @Test
    void aStateFromALaterReleaseIsRefused() throws IOException {
        Files.writeString(file(), BEFORE);
        open().close();
        Files.writeString(stored("state.json"), "{\"format\": 2}");

        assertThatThrownBy(this::open).hasMessageContaining("has format 2, and this Millrace reads format 1");
    }
}
