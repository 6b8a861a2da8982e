package dev.millrace.gcs;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.gcs.standin.Refusal;
import dev.millrace.gcs.standin.Trouble.Moment;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.util.Base64;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PutGCSObjectTest extends WithStandIn {
    private static final String KEY = Base64.getEncoder().encodeToString(noise(32));
    private static final int TWO_CHUNKS = 8 * MB + 1;

    private ProcessorAssert putting(int length) {
        return step(PutGCSObject.class).given(flowFile("filename", "a").withContent(Content.of(noise(length))));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000, MB + 1, 8 * MB})
    void storesContentOfAnyLength(int length) throws IOException {
        FlowFile written = putting(length).run().only("success");
        assertSame(logs.get("a").bytes(), noise(length));
        assertThat(written.attribute("gcs.size")).isEqualTo("" + length);
        assertThat(written.attribute("gcs.generation")).isEqualTo(logs.get("a").field("generation"));
    }

    @Test
    void setsTheObjectsMetadata() {
        FlowFile written = step(PutGCSObject.class)
                .with("Key", "out/${n}")
                .with("Content Disposition Type", "attachment")
                .with("team", "team-${n}")
                .given(
                        textFile(
                                "x",
                                "n",
                                "1",
                                "filename",
                                "a.csv",
                                "mime.type",
                                "text/csv",
                                "gcs.content.encoding",
                                "gzip"),
                        textFile("x", "n", "2", "filename", "é; x=1\r\n.csv"))
                .run()
                .at("success")
                .getFirst();
        assertThat(logs.get("out/1").field("contentType")).isEqualTo("text/csv");
        assertThat(logs.get("out/1").field("contentDisposition")).isEqualTo("attachment; filename=a.csv");
        assertThat(logs.get("out/1").resource().get("metadata")).hasToString("{\"team\":\"team-1\"}");
        assertThat(logs.get("out/2").field("contentDisposition"))
                .isEqualTo("attachment; filename*=UTF-8''%C3%A9%3B%20x%3D1%0D%0A.csv");
        assertThat(written.attributes())
                .containsEntry("filename", "a.csv")
                .containsEntry("gcs.key", "out/1")
                .doesNotContainKey("gcs.content.encoding");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, MB + 1})
    void sendsTheAccessListAndTheKey(int length) {
        var lists = new ConcurrentLinkedQueue<String>();
        gcs.cause((moment, offset, call) -> lists.add(call.parameter("predefinedAcl")));
        FlowFile written = putting(length)
                .with("Object ACL", "PROJECT_PRIVATE")
                .with("Server Side Encryption Key", KEY)
                .run()
                .only("success");
        assertThat(lists.peek()).isEqualTo("projectPrivate");
        assertThat(written.attribute("gcs.encryption.algorithm")).isEqualTo("AES256");

        var fetch = step(FetchGCSObject.class).given(written);
        assertThat(reason(fetch.run())).contains("answered 400, The target object is encrypted");
        assertThat(fetch.with("Server Side Encryption Key", KEY)
                        .run()
                        .only("success")
                        .content()
                        .size())
                .isEqualTo(length);
    }

    @Test
    void writesNothingWithoutTheKeyThatItWasToUse() {
        assertThat(reason(putting(1)
                        .with("Server Side Encryption Key", "${missing}")
                        .run()))
                .contains("Server Side Encryption Key");
        assertThat(logs.names()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void compressesOnlyOnTheWay(boolean gzip) throws IOException {
        var encoding = new AtomicReference<String>();
        gcs.cause((moment, offset, call) -> encoding.set(call.header("Content-Encoding")));
        putting(10).with("gzip.content.enabled", "" + gzip).run().only("success");
        assertThat(encoding).hasValue(gzip ? "gzip" : "");
        assertSame(logs.get("a").bytes(), noise(10));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, MB + 1})
    void sparesAnObjectThatAppearsMeanwhile(int length) throws IOException {
        once(length > MB ? Moment.CHUNK : Moment.SMALL_UPLOAD, 0, (moment, offset, call) -> logs.put("a", "theirs"));
        assertThat(reason(putting(length).with("Overwrite Object", "false").run()))
                .contains("gs://logs/a exists already.");
        assertThat(logs.get("a").text()).isEqualTo("theirs");
        assertThat(gcs.unfinishedUploads()).isZero();
    }

    @Test
    void holdsContentToTheGivenChecksums() {
        Outcome outcome = step(PutGCSObject.class)
                .with("CRC32C Checksum", "Nks/tw==")
                .with("gcs-object-md5", "kAFQmDzST7DWlj99KOF/cg==")
                .given(textFile("abc", "filename", "good"), textFile("abd", "filename", "bad"))
                .run();
        assertThat(reason(outcome)).contains("\"CRC32C Checksum\" is Nks/tw==, but the content has");
        assertThat(logs.names()).containsExactly("good");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"CHUNK", "CHUNK_KEPT"})
    void goesOnAfterABrokenChunk(Moment moment) throws IOException {
        once(moment, 8 * MB, cuttingTheLine());
        assertThat(putting(TWO_CHUNKS).with("Number of Retries", "2").run().bulletins())
                .isEmpty();
        assertSame(logs.get("a").bytes(), noise(TWO_CHUNKS));
    }

    @Test
    void cancelsAnUploadThatIsRefusedHalfwayAndTellsNobodyItsAddress() {
        gcs.cause((moment, offset, call) -> {
            if (moment == Moment.CHUNK && offset > 0) throw new Refusal(403, "forbidden", "The account is disabled.");
        });
        Outcome outcome = putting(TWO_CHUNKS).run();
        assertThat(reason(outcome))
                .contains("Cannot write gs://logs/a: Cloud Storage answered 403, The account is disabled.");
        assertThat(outcome.bulletins().toString()).doesNotContain("upload_id");
        assertThat(gcs.unfinishedUploads()).isZero();
        assertThat(logs.names()).isEmpty();
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(ints = {404, 410})
    void startsAnewAndLeavesNoPartOfAnObjectWhenTheSessionIsLost(int status) throws IOException {
        once(Moment.CHUNK, 0, refusing(status, "gone", "Not now."));
        try (TestFlow flow = flow(PUT)) {
            flow.start()
                    .feed("in", flowFile("filename", "a").withContent(Content.of(noise(TWO_CHUNKS))))
                    .finish();
        }
        assertSame(logs.get("a").bytes(), noise(TWO_CHUNKS));
        assertThat(gcs.unfinishedUploads()).isZero();
    }

    @Test
    void failsWhatHasNoBucket() {
        assertThat(reason(putting(MB + 1).with("Bucket", "lgos").run()))
                .contains("Cannot write gs://lgos/a", "Check the bucket's name.");
    }

    @Test
    void refusesAFileResourceService() {
        putting(1).with("Resource Transfer Source", "FILE_RESOURCE_SERVICE").isRefused("Resource Transfer Source");
    }
}
