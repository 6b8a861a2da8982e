package dev.millrace.example.embed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.OutageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargePaymentsTest {
    static final Path FLOW = Path.of("flow.yaml");

    @TempDir
    Path data;

    @Test
    void hearsOfLargePaymentsOnly() throws IOException {
        var heard = new CopyOnWriteArrayList<String>();
        try (var flow = new LargePayments(FLOW, data, heard::add)) {
            flow.submit("{\"amount\":20}");
            flow.submit("{\"amount\":4500}");
        }
        assertThat(heard).containsExactly("{\"amount\":4500}");
    }

    @Test
    void whatTheProgramCouldNotTakeComesAgainAfterARestart() throws Exception {
        Consumer<String> away = payment -> {
            throw new OutageException("The ledger is away");
        };
        try (var flow = new LargePayments(FLOW, data, away)) {
            flow.submit("{\"amount\":4500}");
        }

        var heard = new CompletableFuture<String>();
        try (var unused = new LargePayments(FLOW, data, heard::complete)) {
            assertThat(heard.get(60, TimeUnit.SECONDS)).isEqualTo("{\"amount\":4500}");
        }
    }
}
