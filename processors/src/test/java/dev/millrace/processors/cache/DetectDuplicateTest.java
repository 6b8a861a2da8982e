package dev.millrace.processors.cache;

import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetectDuplicateTest {
    private static Group detecting(String... properties) {
        return Flows.fed(CacheFlows.step("DetectDuplicate", properties), "duplicate", "failure")
                .with(CacheFlows.CACHE);
    }

    private static TestFlow flow(String... properties) {
        return TestFlow.of(Flows.exits(detecting(properties), "DetectDuplicate", "non-duplicate"));
    }

    private static FlowFile hashed(String text, String hash) {
        return textFile(text, "hash.value", hash, "filename", text);
    }

    @Test
    void knowsAKeyAgainInItsBatchAndAfterARestart() {
        try (var flow = flow("FlowFile Description", "${filename}").start()) {
            flow.feed("in", hashed("ä", "1"), hashed("b", "1"), hashed("c", "2"), textFile("no hash"))
                    .finish();
            flow.start().feed("in", hashed("d", "2")).finish();
            assertThat(flow.texts("non-duplicate")).containsExactly("ä", "c");
            assertThat(flow.at("duplicate"))
                    .extracting(file -> file.attribute(DetectDuplicate.ORIGINAL))
                    .containsExactly("ä", "c");
            assertThat(flow.at("failure").getFirst().attribute("failure.reason"))
                    .contains("${hash.value} gave nothing");
        }
    }

    @Test
    void forgetsAKeyThatHasAgedOff() {
        var clock = new TestClock(Instant.now());
        try (var flow = flow("Age Off Duration", "1 hour")
                .withOptions(options -> options.withClock(clock))
                .start()) {
            flow.feed("in", hashed("a", "1")).finish();
            clock.advance(Duration.ofHours(1));
            assertThat(flow.feed("in", hashed("b", "1"), hashed("c", "1"))
                            .finish()
                            .texts("non-duplicate"))
                    .containsExactly("a", "b");
        }
    }

    @Test
    void canCheckWithoutRemembering() {
        try (var flow = flow("Cache The Entry Identifier", "false").start()) {
            assertThat(flow.feed("in", hashed("a", "1"), hashed("b", "1"))
                            .finish()
                            .texts("non-duplicate"))
                    .containsExactly("a", "b");
        }
    }

    @Test
    void aFlowFileThatARestartBringsAgainIsNotItsOwnDuplicate() {
        FlowFile file = hashed("a", "1");
        try (var flow = flow().start()) {
            flow.feed("in", file).finish().start().feed("in", file).finish();
            assertThat(flow.at("duplicate")).isEmpty();
        }
    }

    @Test
    void norIsOneThatARollbackBringsAgainUnderANewId(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a"), "data");
        Group group = detecting(Caches.ENTRY, "${filename}")
                .with(
                        Flows.step("GetFile", "Input Directory", folder.toString()),
                        Connection.of("GetFile", "DetectDuplicate", "success"));
        try (var flow = Flows.rollingBackOnce(group, "DetectDuplicate", "non-duplicate")) {
            assertThat(flow.start().finish().texts("out")).containsExactly("data");
        }
    }
}
