package dev.millrace.s3;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FetchS3ObjectTest {
    @RegisterExtension
    final ScriptedStore store = new ScriptedStore();

    @Test
    void goesOnWhereItBrokeWithTheSameObject() {
        store.breakAfter(3, 206, "2345678", "ETag", "\"a\"", "Content-Range", "bytes 2-8/10")
                .answer(206, "5678", "ETag", "\"a\"", "Content-Range", "bytes 5-8/10");

        Outcome outcome =
                fetch().with("Range Start", "2 B").with("Range Length", "7 B").run();

        assertThat(outcome.texts("success")).containsExactly("2345678");
        assertThat(store.requests.getLast().header("Range")).isEqualTo("bytes=5-8");
        assertThat(store.requests.getLast().header("If-Match")).isEqualTo("\"a\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"refuses", "ignores If-Match", "ignores Range"})
    void neverJoinsWhatDoesNotFit(String behaviour) {
        store.breakAfter(3, 200, "old old", "ETag", "\"a\"");
        switch (behaviour) {
            case "refuses" -> store.error(412, "PreconditionFailed");
            case "ignores If-Match" -> store.answer(206, " new", "ETag", "\"b\"", "Content-Range", "bytes 3-6/7");
            default -> store.answer(200, "old old", "ETag", "\"a\"");
        }
        store.answer(200, "new new", "ETag", "\"b\"");

        try (var flow = Steps.between(Steps.spec(store.endpoint(), FetchS3Object.class, "b"))) {
            assertThat(flow.feed("in", flowFile()).start().finish().texts("out"))
                    .containsExactly("new new");
            assertThat(flow.bulletins()).singleElement().asString().contains("It will start anew.");
        }
    }

    @ParameterizedTest
    @CsvSource({"503,SlowDown", "500,InternalError", "429,TooManyRequests", "400,RequestTimeout", "400,ExpiredToken"})
    void waitsWhileTheStoreIsBusy(int status, String code) {
        store.lastingError(status, code).answer(200, "text");

        try (var flow = Steps.between(Steps.spec(store.endpoint(), FetchS3Object.class, "b"))) {
            assertThat(flow.feed("in", flowFile("filename", "k"))
                            .start()
                            .finish()
                            .texts("out"))
                    .containsExactly("text");
            assertThat(flow.bulletins().getFirst())
                    .contains("Cannot read s3://b/k: the store answered " + status + " " + code);
        }
    }

    @Test
    void saysWhereTheBucketIs() {
        store.error(301, "PermanentRedirect", "x-amz-bucket-region", "eu-west-1");

        assertThat(Steps.reason(fetch().run())).endsWith("Set \"Region\" to eu-west-1.");
    }

    @Test
    void describesTheObject() {
        store.answer(
                200,
                "text",
                "ETag",
                "\"e\"",
                "Content-Type",
                "text/csv",
                "Content-Disposition",
                "attachment; filename=\"other\"",
                "x-amz-version-id",
                "v1",
                "x-amz-meta-team",
                "blue",
                "x-amz-checksum-crc32",
                "O4unxw==",
                "x-amz-server-side-encryption",
                "aws:kms",
                "x-amz-expiration",
                "expiry-date=\"Fri, 23 Dec 2033 00:00:00 GMT\", rule-id=\"old%20logs\"");

        FlowFile file = fetch().with("Version", "v1")
                .with("Requester Pays", "true")
                .run()
                .only("success");

        assertThat(file.layers().toMap())
                .containsOnly(
                        entry("filename", "a b.csv"),
                        entry("path", "in"),
                        entry("absolute.path", "in/a b.csv"),
                        entry("mime.type", "text/csv"),
                        entry("team", "blue"),
                        entry("hash.value", "O4unxw=="),
                        entry("hash.algorithm", "CRC32"),
                        entry("s3.bucket", "b"),
                        entry("s3.url", store.endpoint() + "/b/in/a%20b.csv"),
                        entry("s3.etag", "e"),
                        entry("s3.version", "v1"),
                        entry("s3.sseAlgorithm", "aws:kms"),
                        entry("s3.encryptionStrategy", "SSE_KMS"),
                        entry("s3.expirationTime", "2018908800000"),
                        entry("s3.expirationTimeRuleId", "old logs"));
        assertThat(store.lines()).containsExactly("GET /b/in/a%20b.csv?versionId=v1");
        assertThat(store.requests.getFirst().header("x-amz-request-payer")).isEqualTo("requester");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../other/k", "/k", "a//./k"})
    void aKeyStaysAsItIs(String key) {
        fetch().with("Object Key", key).run().only("success");

        assertThat(store.lines()).map(ObjectAttributes::urlDecoded).containsExactly("GET /b/" + key);
    }

    @Test
    void badNamesFailWithoutARequest() {
        assertThat(Steps.reason(fetch().with("Object Key", "${missing}").run()))
                .startsWith("\"Object Key\" is ${missing}, which is empty for this FlowFile.");
        assertThat(Steps.reason(fetch().with("Bucket", "s3://b").run())).contains("is not a bucket");
        assertThat(Steps.reason(fetch().with("Bucket", "arn:nonsense").run())).startsWith("Cannot read");
        assertThat(Steps.reason(
                        fetch().with("Region", "attribute-defined-region").run()))
                .isEqualTo("\"\" is not a region. Check the attribute s3.region.");
        assertThat(store.requests).isEmpty();
    }

    private ProcessorAssert fetch() {
        return store.step(FetchS3Object.class).given(flowFile("filename", "in/a b.csv"));
    }
}
