package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaCommandTest {
    @TempDir
    Path folder;

    @Test
    void whatCannotWorkIsRefusedBeforeAnythingStarts() {
        assertThat(Typed.millrace("kafka", "--topic", "orders").err())
                .contains("Write NAME:PARTITIONS or NAME:PARTITIONS:REPLICAS");
        assertThat(Typed.millrace("kafka", "--topic", "orders:4:3").err())
                .contains("more replicas than there are brokers. Add --brokers 3");
        assertThat(Typed.millrace("kafka", "--brokers", "0").err()).contains("--brokers is 0. Give 1 to 9.");
        assertThat(Typed.millrace("kafka", "--port", "70000").status()).isEqualTo(2);
    }

    @Test
    void aFolderKeepsItsNumberOfBrokers() throws IOException {
        Files.createDirectory(folder.resolve("node-0"));
        assertThat(Typed.millrace("kafka", "--brokers", "3", "--port", "0", "--data", folder)
                        .err())
                .contains("holds a cluster of 1 broker, not 3.");
    }
}
