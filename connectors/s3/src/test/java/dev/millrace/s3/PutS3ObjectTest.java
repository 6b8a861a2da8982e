package dev.millrace.s3;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PutS3ObjectTest {
    private static final String BEGUN =
            "<InitiateMultipartUploadResult><UploadId>u1</UploadId></InitiateMultipartUploadResult>";
    private static final String COMPLETED =
            "<CompleteMultipartUploadResult><ETag>e-2</ETag></CompleteMultipartUploadResult>";
    private static final FlowFile LARGE = flowFile("filename", "k").withContent(Content.of(new byte[(5 << 20) + 1]));

    @RegisterExtension
    final ScriptedStore store = new ScriptedStore();

    @ParameterizedTest
    @ValueSource(strings = {"5 MB", "5 GB"})
    void saysTheSameOfAnObjectHoweverItIsSent(String threshold) {
        if (threshold.equals("5 MB")) store.answer(200, BEGUN).answer(200, "").answer(200, COMPLETED);

        store.step(PutS3Object.class)
                .with("Multipart Threshold", threshold)
                .with("Content Type", "text/csv")
                .with("Cache Control", "no-cache")
                .with("Content Disposition", "attachment")
                .with("Storage Class", "StandardInfrequentAccess")
                .with("Object Tags Prefix", "tag.")
                .with("Remove Tag Prefix", "true")
                .with("Read Permission User List", "123, ops@example.com")
                .with("team", "${tag.team:length()}")
                .withService(
                        "Encryption Service",
                        StandardS3EncryptionService.class,
                        "Encryption Strategy",
                        "SSE_KMS",
                        "KMS Key ID",
                        "alias/a")
                .given(LARGE.with("tag.team", "R&D = 1"))
                .run()
                .only("success");

        assertThat(store.requests.getFirst().headers())
                .contains(
                        entry("Content-type", List.of("text/csv")),
                        entry("Cache-control", List.of("no-cache")),
                        entry("Content-disposition", List.of("attachment; filename=\"k\"")),
                        entry("X-amz-storage-class", List.of("STANDARD_IA")),
                        entry("X-amz-tagging", List.of("team=R%26D%20%3D%201")),
                        entry("X-amz-grant-read", List.of("id=\"123\", emailAddress=\"ops@example.com\"")),
                        entry("X-amz-meta-team", List.of("7")),
                        entry("X-amz-server-side-encryption", List.of("aws:kms")),
                        entry("X-amz-server-side-encryption-aws-kms-key-id", List.of("alias/a")))
                .doesNotContainKeys("X-amz-trailer", "X-amz-sdk-checksum-algorithm");
    }

    @Test
    void takesTheSettingsOfOlderFlows() {
        store.step(PutS3Object.class)
                .with("Bucket", "b/export/data")
                .with("canned-acl", "BucketOwnerFullControl")
                .with("server-side-encryption", "AES256")
                .with("use-chunked-encoding", "false")
                .with("Owner", "${s3.owner}")
                .given(textFile("text", "filename", "k"))
                .run()
                .only("success");

        ScriptedStore.Request request = store.requests.getFirst();
        assertThat(request.line()).isEqualTo("PUT /b/export/data/k");
        assertThat(request.body()).isEqualTo("text");
        assertThat(request.header("x-amz-acl")).isEqualTo("bucket-owner-full-control");
        assertThat(request.header("x-amz-server-side-encryption")).isEqualTo("AES256");
    }

    @Test
    void aCustomerKeyGoesWithEveryPart() {
        store.answer(200, BEGUN).answer(200, "").answer(200, "").answer(200, COMPLETED);
        String key = Base64.getEncoder().encodeToString(new byte[32]);

        inParts()
                .withService(
                        "Encryption Service",
                        StandardS3EncryptionService.class,
                        "Encryption Strategy",
                        "SSE_C",
                        "Key Material",
                        key)
                .run()
                .only("success");

        assertThat(store.requests.subList(0, 3)).allSatisfy(request -> {
            assertThat(request.header("x-amz-server-side-encryption-customer-key"))
                    .isEqualTo(key);
            assertThat(request.header("x-amz-server-side-encryption-customer-key-MD5"))
                    .isEqualTo("cLyPS3KoaSFGi/joRB3OUQ==");
        });
    }

    @Test
    void anAttributeCannotAddAHeader() {
        Outcome outcome = store.step(PutS3Object.class)
                .with("note", "${note}")
                .given(flowFile("note", "a\r\nx-amz-acl: public-read"))
                .run();

        assertThat(Steps.reason(outcome)).startsWith("\"note\" goes in an HTTP header");
        assertThat(store.requests).isEmpty();
    }

    @Test
    void aRefusedUploadIsAborted() {
        store.answer(200, BEGUN).answer(200, "").error(403, "AccessDenied");

        assertThat(inParts().run().only("failure").attributes())
                .containsEntry("s3.statusCode", "403")
                .containsEntry("s3.errorCode", "AccessDenied")
                .containsEntry("s3.errorMessage", "No");
        assertThat(store.lines()).endsWith("DELETE /b/k?uploadId=u1");
    }

    @Test
    void anUploadThatAnOutageEndedIsAbortedOnceTheStoreIsBack() {
        store.answer(200, BEGUN).lastingError(500, "InternalError").lastingError(500, "InternalError");
        store.answer(204, "")
                .answer(200, BEGUN.replace("u1", "u2"))
                .answer(200, "")
                .answer(200, COMPLETED);

        try (var flow = Steps.between(
                Steps.spec(store.endpoint(), PutS3Object.class, "b").with("Multipart Threshold", "5 MB"))) {
            assertThat(flow.feed("in", LARGE).start().finish().at("out")).hasSize(1);
        }
        assertThat(store.lines())
                .endsWith(
                        "DELETE /b/k?uploadId=u1",
                        "POST /b/k?uploads",
                        "PUT /b/k?partNumber=1&uploadId=u2",
                        "POST /b/k?uploadId=u2",
                        "GET /b?uploads");
    }

    @Test
    void anErrorInTheBodyOfTheLastAnswerIsNoSuccess() {
        store.answer(200, BEGUN).answer(200, "").answer(200, "").lastingError(200, "InternalError");

        Outcome outcome = inParts().run();

        assertThat(outcome.sent().values()).allMatch(List::isEmpty);
        assertThat(outcome.bulletins().getFirst()).contains("InternalError", "The data waits");
    }

    @Test
    void oldUploadsAreSweptOnceInAnInterval() {
        String page = """
                <ListMultipartUploadsResult><IsTruncated>%s</IsTruncated>
                <NextKeyMarker>x</NextKeyMarker><NextUploadIdMarker>%s</NextUploadIdMarker>
                <Upload><Key>x</Key><UploadId>%<s</UploadId><Initiated>%s</Initiated></Upload>
                </ListMultipartUploadsResult>""";
        store.answer(200, "")
                .answer(200, page.formatted(true, "young", Instant.now().minus(Duration.ofDays(6))))
                .answer(200, page.formatted(false, "old", Instant.now().minus(Duration.ofDays(8))));

        store.step(PutS3Object.class)
                .given(flowFile("filename", "1"), flowFile("filename", "2"))
                .run();

        assertThat(store.lines()).hasSize(5).endsWith("DELETE /b/x?uploadId=old", "PUT /b/2");
    }

    @Test
    void aSweepThatIsNotAllowedOnlyWarns() {
        store.answer(200, "").error(403, "AccessDenied");

        Outcome outcome = store.step(PutS3Object.class).given(flowFile()).run();

        assertThat(outcome.at("success")).hasSize(1);
        assertThat(outcome.bulletins())
                .singleElement()
                .asString()
                .contains("Cannot list the unfinished uploads of s3://b");
    }

    private ProcessorAssert inParts() {
        return store.step(PutS3Object.class)
                .with("Multipart Threshold", "5 MB")
                .with("Multipart Part Size", "5 MB")
                .given(LARGE);
    }
}
