package dev.millrace.gcs;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Output;
import dev.millrace.api.Step;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.gcs.standin.Bucket;
import dev.millrace.gcs.standin.Refusal;
import dev.millrace.gcs.standin.StandIn;
import dev.millrace.gcs.standin.Trouble;
import dev.millrace.gcs.standin.Trouble.Moment;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a stand-in with the bucket "logs", and steps that can reach nothing else. */
abstract class WithStandIn {
    static final int MB = 1 << 20;
    static final String CREDENTIALS = "GCP Credentials Provider Service";
    static final String PUT = """
            inputs: [in]
            chain: [in, Put]
            steps:
              Put:
                PutGCSObject: {GCS, Bucket: logs, Overwrite Object: false}
                Yield Duration: 10 ms
                terminate: [success, failure]
            """;

    @TempDir
    Path folder;

    StandIn gcs;
    Bucket logs;

    @BeforeEach
    void startStandIn() throws IOException {
        gcs = new StandIn(folder.resolve("gcs"));
        logs = gcs.bucket("logs");
    }

    @AfterEach
    void stopStandIn() {
        gcs.close();
    }

    ProcessorAssert step(Class<? extends Step> type) {
        return assertThatProcessor(type)
                .withService(CREDENTIALS, GCPCredentialsControllerService.class, "Service Account JSON", gcs.key())
                .with("Project ID", "example")
                .with("Storage API URL", gcs.url())
                .with("Number of Retries", "1")
                .with("Bucket", "logs");
    }

    /** A flow's text, in which {@code GCS} stands for the properties that lead to the stand-in. */
    String yaml(String steps) throws IOException {
        Path key = Files.writeString(folder.resolve("key.json"), gcs.key());
        String reach = "%s: Google, Project ID: example, Storage API URL: '%s', Number of Retries: 2"
                .formatted(CREDENTIALS, gcs.url());
        return "services: {Google: {GCPCredentialsControllerService: {Service Account JSON File: '%s'}}}\n"
                        .formatted(key)
                + steps.replaceAll("\\bGCS\\b", reach);
    }

    TestFlow flow(String steps) throws IOException {
        return TestFlow.of(FlowReader.read("test.yaml", yaml(steps).getBytes(UTF_8)));
    }

    /** Has the trouble happen the first time that a transfer has come so far. */
    void once(Moment wanted, long least, Trouble trouble) {
        var happened = new AtomicBoolean();
        gcs.cause((moment, offset, call) -> {
            if (moment == wanted && offset >= least && !happened.getAndSet(true)) trouble.at(moment, offset, call);
        });
    }

    static Trouble refusing(int status, String reason, String message) {
        return (moment, offset, call) -> {
            throw new Refusal(status, reason, message);
        };
    }

    static Trouble cuttingTheLine() {
        return (moment, offset, call) -> {
            throw new IOException("cut");
        };
    }

    static String reason(Outcome outcome) {
        return requireNonNull(outcome.only("failure").attribute(Output.FAILURE_REASON));
    }

    static byte[] noise(int length) {
        var bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static byte[] gzip(byte[] plain) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    static void assertSame(byte[] found, byte[] expected) {
        assertThat(Arrays.mismatch(found, expected))
                .as("the first byte that differs")
                .isEqualTo(-1);
    }
}
