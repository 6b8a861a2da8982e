package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaConvertTest {
    @TempDir
    Path folder;

    @Test
    void aDeadLetterTopicAndTheOldestProcessorsSurviveAnExport() throws IOException {
        Path flow = Files.writeString(folder.resolve("flow.yaml"), """
                name: Copy
                Execution Engine: STATELESS
                Dead Letter Topic: "#{dead}"
                parameters: {dead: in-dead}
                steps:
                  Consume:
                    org.apache.nifi.processors.kafka.pubsub.ConsumeKafka: {topic: in, group.id: copier, Start From: 1 day ago}
                    routes: {success: Publish}
                  Publish:
                    PublishKafka_0_11: {topic: out, Failure Strategy: Rollback}
                    terminate: [success, failure]
                """);
        Path export = folder.resolve("flow.json");
        Path back = folder.resolve("back.yaml");

        assertThat(millrace("convert", flow, "-o", export).err()).contains("Dead Letter Topic", "only Millrace has it");
        assertThat(millrace("convert", export, "-o", back).status()).isZero();

        assertThat(millrace("diff", flow, back).out()).isEmpty();
        assertThat(millrace("check", back).out()).contains("exactly once", "0 errors");
        assertThat(millrace("check", back, "dead=in").out()).contains("it reads \"in\" itself");
    }
}
