package dev.millrace.s3;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Step;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.rig.Race;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;

/** Each step beside the bare SDK client, one request at a time on the same s3proxy. Neither side keeps what it has read. */
class S3Bench {
    private static final int OBJECTS = 600;
    private static final int LISTED = 10_000;
    private static final int MEGABYTES = 48;
    private static S3Server server;

    private final String bucket = server.newBucket();

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = new S3Server(folder, "filesystem");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void smallObjects() throws Exception {
        race("objects of 4 KB", OBJECTS, "objects", OBJECTS, Steps.noise(4 << 10));
    }

    @Test
    void aListing() throws Exception {
        server.fill(bucket, LISTED);
        Race.run(
                "S3: list",
                LISTED,
                "objects",
                this::listInFlow,
                stopwatch ->
                        stopwatch.time(() -> assertThat(server.keys(bucket)).hasSize(LISTED)));
    }

    @Test
    void aLargeObject() throws Exception {
        race("an object of " + MEGABYTES + " MB", MEGABYTES, "MB", 1, Steps.noise(MEGABYTES << 20));
    }

    private void race(String what, long amount, String unit, int count, byte[] content) throws Exception {
        List<String> keys =
                IntStream.range(0, count).mapToObj(Integer::toString).toList();
        try (var flow = flow(PutS3Object.class)) {
            Race.run(
                    "S3: put " + what,
                    amount,
                    unit,
                    feeding(flow, keys, content),
                    stopwatch -> stopwatch.time(() -> {
                        for (String key : keys) {
                            server.client.putObject(
                                    request -> request.bucket(bucket).key(key).contentDisposition(key),
                                    RequestBody.fromContentProvider(
                                            ContentStreamProvider.fromByteArrayUnsafe(content),
                                            content.length,
                                            Payload.BYTES));
                        }
                    }));
        }
        try (var flow = flow(FetchS3Object.class)) {
            Race.run(
                    "S3: fetch " + what,
                    amount,
                    unit,
                    feeding(flow, keys, new byte[0]),
                    stopwatch -> stopwatch.time(() -> {
                        for (String key : keys)
                            assertThat(server.get(bucket, key).length).isEqualTo(content.length);
                    }));
        }
    }

    private static Race.Side feeding(TestFlow flow, List<String> keys, byte[] content) {
        return stopwatch -> {
            List<FlowFile> files = keys.stream()
                    .map(key -> flowFile("filename", key).withContent(Content.of(content)))
                    .toList();
            long wanted = sent(flow) + files.size();
            stopwatch.time(() -> flow.feed("in", files).await("all are through", () -> sent(flow) == wanted));
            assertThat(flow.bulletins()).isEmpty();
        };
    }

    private void listInFlow(Race.Stopwatch stopwatch) throws Exception {
        try (var flow =
                Steps.from(Steps.spec(server.endpoint, ListS3.class, bucket).with("List Type", "2"))) {
            stopwatch.time(() -> flow.start().await("all are listed", () -> sent(flow) == LISTED));
        }
    }

    /** Asks seldom, since the engine's status costs time too. */
    private static long sent(TestFlow flow) {
        LockSupport.parkNanos(4_000_000);
        return flow.engine().status().steps().stream()
                .filter(step -> step.id().equals("Step"))
                .mapToLong(step -> step.sent().getOrDefault("success", 0L))
                .sum();
    }

    private TestFlow flow(Class<? extends Step> type) {
        ProcessorSpec step = Steps.spec(server.endpoint, type, bucket).terminating("success", "failure");
        return TestFlow.of(Group.of("Bench", Port.input("in"), step, Connection.of("in", "Step")))
                .start();
    }
}
