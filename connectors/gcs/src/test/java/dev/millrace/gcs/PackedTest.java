package dev.millrace.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.gcs.standin.Bucket;
import dev.millrace.gcs.standin.Trouble.Moment;
import dev.millrace.rig.Large;
import dev.millrace.rig.Launched;
import dev.millrace.rig.Race;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packed program, in a heap of 512 MB, with the connector in its own class loader and with only its own jars. */
@Tag("slow")
class PackedTest extends WithStandIn {
    private static final String COPY = """
            chain: [List, Fetch, Put]
            steps:
              List: {ListGCSBucket: {GCS, Bucket: logs}, Yield Duration: 100 ms}
              Fetch: {FetchGCSObject: {GCS}, Yield Duration: 100 ms, terminate: [failure]}
              Put: {PutGCSObject: {GCS, Bucket: copies}, Yield Duration: 100 ms, terminate: [success, failure]}
            """;

    private Launched run(String... arguments) throws IOException {
        var command = Stream.concat(Stream.of("run", "--data", "data"), Stream.of(arguments));
        return Launched.packed(folder, Map.of("NO_GCE_CHECK", "true"), command.toArray(String[]::new));
    }

    private String saved(String steps) throws IOException {
        return Files.writeString(folder.resolve("flow.yaml"), yaml(steps)).toString();
    }

    private void runUntilIdle(String... arguments) throws Exception {
        try (Launched millrace = run(
                Stream.concat(Stream.of(arguments), Stream.of("--until-idle")).toArray(String[]::new))) {
            assertThat(millrace.status()).as(millrace.output()).isZero();
        }
    }

    /** Holds a transfer up, does the deed, and cuts the line. */
    private void inMidTransfer(Launched millrace, Moment moment, Race.Work deed) throws Exception {
        var reached = new AtomicBoolean();
        var done = new CompletableFuture<Boolean>();
        gcs.cause((now, offset, call) -> {
            boolean isHalfway =
                    now == Moment.LIST ? !call.parameter("pageToken").isEmpty() : offset >= 8 * MB;
            if (now != moment || !isHalfway || done.isDone()) return;
            reached.set(true);
            done.join();
            throw new IOException("cut");
        });
        try {
            millrace.await("a transfer at " + moment, reached::get);
            deed.run();
        } finally {
            done.complete(true);
        }
    }

    private Bucket filledAndCopiedTo() throws IOException {
        logs.put("large", noise(20 * MB));
        for (int i = 0; i < 1_050; i++) logs.put("small-" + i, "line " + i);
        return gcs.bucket("copies");
    }

    private void assertCopied(Bucket copies) throws IOException {
        assertThat(copies.names()).isEqualTo(logs.names());
        for (String name : logs.names())
            assertSame(copies.get(name).bytes(), logs.get(name).bytes());
    }

    @Test
    void losesNothingWhenKilledWhileListingFetchingAndPutting() throws Exception {
        Bucket copies = filledAndCopiedTo();
        String flow = saved(COPY);
        for (Moment moment : List.of(Moment.LIST, Moment.DOWNLOAD, Moment.CHUNK)) {
            try (Launched millrace = run(flow)) {
                inMidTransfer(millrace, moment, millrace::close);
            }
            assertThat(copies.names()).doesNotContain("large");
        }
        runUntilIdle(flow);
        assertCopied(copies);
    }

    @ParameterizedTest
    @ValueSource(strings = {"LIST", "DOWNLOAD", "CHUNK"})
    void losesNothingWhenTheStoreIsStoppedAndStarted(Moment moment) throws Exception {
        Bucket copies = filledAndCopiedTo();
        try (Launched millrace = run(saved(COPY))) {
            inMidTransfer(millrace, moment, gcs::stop);
            millrace.await("the outage", () -> millrace.output().contains("ConnectException"));
            gcs.start();
            millrace.await("all copies", () -> copies.names().equals(logs.names()));
            assertThat(millrace.output()).doesNotContain("upload_id");
        }
        assertCopied(copies);
    }

    @Test
    void copiesAnObjectThatIsLargerThanTheHeap() throws Exception {
        Path original =
                logs.put("large", Large.sparseFile(folder.resolve("large"))).file();
        Bucket copies = gcs.bucket("copies");
        runUntilIdle(saved(COPY));
        assertThat(Files.mismatch(original, copies.get("large").file())).isEqualTo(-1);
    }

    @Test
    void listsEveryOneOfManyObjects() throws Exception {
        String link = "https://storage.example/download/storage/v1/b/logs/o/%s?generation=1700000000000000&alt=media";
        for (int i = 0; i < Large.ENTRIES; i++) {
            String name = "2026/03/01/host-%06d/app.log".formatted(i);
            logs.put(
                    name,
                    "",
                    "mediaLink",
                    link.formatted(name),
                    "selfLink",
                    link.formatted(name),
                    "etag",
                    "CKih16GjycICEAE=");
        }
        Bucket lists = gcs.bucket("lists");
        runUntilIdle(saved("""
                chain: [List, Name, Merge]
                steps:
                  List: {ListGCSBucket: {GCS, Bucket: logs}}
                  Name:
                    ReplaceText: {Replacement Strategy: Always Replace, Evaluation Mode: Entire text, Replacement Value: "${filename}\\n"}
                    terminate: [failure]
                  Merge:
                    MergeContent: {Minimum Number of Entries: 1000}
                    routes: {merged: Put}
                    terminate: [original, failure]
                  Put: {PutGCSObject: {GCS, Bucket: lists, Key: "${uuid}"}, terminate: [success, failure]}
                """));
        var listed = new ArrayList<String>();
        for (String name : lists.names())
            listed.addAll(lists.get(name).text().lines().toList());
        Collections.sort(listed);
        assertThat(listed.equals(List.copyOf(logs.names())))
                .as("%d listed of %d", listed.size(), Large.ENTRIES)
                .isTrue();
    }

    @Test
    void deletesThroughAProxyThatWantsAPassword() throws Exception {
        logs.put("a", "1");
        runUntilIdle(saved("""
                chain: [List, Delete]
                steps:
                  List: {ListGCSBucket: {GCS, Bucket: logs}}
                  Delete:
                    DeleteGCSObject: {GCS, Proxy host: 127.0.0.1, Proxy port: %d, HTTP Proxy Username: a, HTTP Proxy Password: b}
                    terminate: [success, failure]
                """.formatted(gcs.port())));
        assertThat(logs.names()).isEmpty();
    }

    @Test
    void runsTheExample() throws Exception {
        String error = "{\"level\":\"ERROR\",\"message\":\"Disk is full\"}";
        String quiet = "{\"level\":\"INFO\",\"message\":\"Started\"}\n";
        byte[] log = (quiet + error).getBytes(UTF_8);
        logs.put("web/a.json.gz", gzip(log));
        logs.put("web/b.json", gzip(log), "contentEncoding", "gzip");
        logs.put("web/c.json", log);
        logs.put("web/d.json", quiet);
        Bucket filtered = gcs.bucket("filtered-logs");
        Files.writeString(folder.resolve("service-account.json"), gcs.key());

        runUntilIdle(
                Path.of("../../examples/gcs-filter/flow.yaml").toAbsolutePath().toString(),
                "gcs.url=" + gcs.url(),
                "source.bucket=logs");

        assertThat(filtered.names()).containsExactly("web/a.json", "web/b.json", "web/c.json");
        for (String name : filtered.names())
            assertThat(filtered.get(name).text().strip()).isEqualTo(error);
    }
}
