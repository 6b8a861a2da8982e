package dev.millrace.gcs;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.gcs.standin.Bucket.Stored;
import dev.millrace.gcs.standin.Trouble.Moment;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FetchGCSObjectTest extends WithStandIn {
    private ProcessorAssert fetching(String name) {
        return step(FetchGCSObject.class).given(flowFile("filename", name));
    }

    private static byte[] content(Outcome outcome) {
        return Samples.bytes(outcome.only("success")).toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.txt", "a b+c/../é?x=1#%2F", "/"})
    void fetchesWhateverTheName(String name) throws IOException {
        logs.put(name, "text", "contentType", "text/plain");
        FlowFile fetched = fetching(name).run().only("success");
        assertThat(Samples.text(fetched)).isEqualTo("text");
        assertThat(fetched.attributes()).containsEntry("gcs.key", name).containsEntry("mime.type", "text/plain");
    }

    @Test
    void fetchesAnEmptyObject() throws IOException {
        logs.put("folder/", "");
        assertThat(fetching("folder/").run().texts("success")).containsExactly("");
    }

    @Test
    void readsRanges() throws IOException {
        logs.put("a", "0123456789");
        Outcome outcome = step(FetchGCSObject.class)
                .with("Range Start", "${start} B")
                .with("Range Length", "${length} B")
                .given(range(2, 3), range(7, 100), range(4, 0), range(10, 1))
                .run();
        assertThat(outcome.texts("success")).containsExactly("234", "789", "");
        assertThat(reason(outcome)).contains("\"Range Start\" is 10, but gs://logs/a has only 10 bytes.");
    }

    private static FlowFile range(int start, int length) {
        return flowFile("filename", "a", "start", "" + start, "length", "" + length);
    }

    @Test
    void readsAnOlderGeneration() throws IOException {
        String first = logs.put("a", "old").field("generation");
        logs.put("a", "new");
        assertThat(fetching("a").with("Object Generation", first).run().texts("success"))
                .containsExactly("old");
    }

    @Test
    void leavesGzipEncodingAsItIsStoredEvenWhenItResumes() throws IOException {
        byte[] packed = gzip(noise(MB));
        logs.put("a", packed, "contentEncoding", "gzip");
        once(Moment.DOWNLOAD, MB / 2, cuttingTheLine());
        Outcome outcome = fetching("a").run();
        assertSame(content(outcome), packed);
        assertThat(outcome.only("success").attribute("gcs.content.encoding")).isEqualTo("gzip");
    }

    @Test
    void resumesInTheSameGeneration() throws IOException {
        logs.put("a", noise(MB));
        once(Moment.DOWNLOAD, MB / 2, (moment, offset, call) -> {
            logs.put("a", "newer");
            throw new IOException("cut");
        });
        assertSame(content(fetching("a").run()), noise(MB));
    }

    @Test
    void startsAnewIfThatGenerationIsGone() throws IOException {
        Stored first = logs.put("a", noise(MB));
        once(Moment.DOWNLOAD, MB / 2, (moment, offset, call) -> {
            logs.put("a", "newer");
            logs.purge(first);
            throw new IOException("cut");
        });
        try (TestFlow flow = flow("""
                inputs: [in]
                outputs: [out]
                chain: [in, Fetch, out]
                steps: {Fetch: {FetchGCSObject: {GCS, Bucket: logs}, Yield Duration: 10 ms, terminate: [failure]}}
                """)) {
            assertThat(flow.start()
                            .feed("in", flowFile("filename", "a"))
                            .finish()
                            .texts("out"))
                    .containsExactly("newer");
            assertThat(flow.bulletins().toString())
                    .contains("gs://logs/a was replaced or deleted while it was being read.");
        }
    }

    @Test
    void passesOnNothingThatDiffersFromItsChecksum() throws IOException {
        Files.writeString(logs.put("a", "abc").file(), "abd");
        Outcome outcome = fetching("a").run();
        assertThat(outcome.at("success")).isEmpty();
        assertThat(outcome.bulletins().toString()).contains("Cannot read gs://logs/a: Mismatch checksum");
    }

    @Test
    void checksADownloadThatWasResumed() throws IOException {
        Files.write(logs.put("a", noise(MB)).file(), new byte[MB]);
        once(Moment.DOWNLOAD, MB / 2, cuttingTheLine());
        Outcome outcome = fetching("a").run();
        assertThat(outcome.at("success")).isEmpty();
        assertThat(outcome.bulletins().toString()).contains("gs://logs/a has the CRC32C", "The fetch starts anew.");
    }

    @Test
    void failsWhatIsMissing() {
        assertThat(reason(fetching("b").run())).contains("gs://logs/b does not exist. Check \"Bucket\" and \"Key\".");
    }

    @Test
    void failsAFlowFileThatNamesNoBucket() {
        assertThat(reason(fetching("a").with("Bucket", "${gcs.bucket}").run()))
                .contains("\"Bucket\" is ${gcs.bucket}, and \"\" cannot be a bucket's name.");
    }

    @Test
    void failsWhatIsForbidden() {
        gcs.cause(refusing(403, "forbidden", "No storage.objects.get access."));
        assertThat(reason(fetching("a").run()))
                .contains(
                        "Cannot read gs://logs/a: Cloud Storage answered 403, No storage.objects.get access. Check the account's roles");
    }

    @ParameterizedTest
    @ValueSource(strings = {"429 rateLimitExceeded", "403 userRateLimitExceeded"})
    void waitsWhileTheStoreIsBusy(String answer) {
        gcs.cause(refusing(Integer.parseInt(answer.substring(0, 3)), answer.substring(4), "Slow down."));
        Outcome outcome = fetching("a").run();
        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().toString()).contains("Slow down.");
    }

    @Test
    void retriesAsOftenAsItIsTold() throws IOException {
        logs.put("a", "text");
        once(Moment.LOOK_UP, 0, refusing(503, "backendError", "Try again."));
        Outcome outcome = fetching("a").with("Number of Retries", "2").run();
        assertThat(outcome.texts("success")).containsExactly("text");
        assertThat(outcome.bulletins()).isEmpty();
    }
}
