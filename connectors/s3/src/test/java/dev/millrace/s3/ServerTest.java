package dev.millrace.s3;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.rig.Launched;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each step against s3proxy. */
@Tag("slow")
class ServerTest {
    private static S3Server server;

    @TempDir
    Path folder;

    private final String bucket = server.newBucket();

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = new S3Server(folder, "transient");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 11 << 20})
    void anObjectComesBackAsItWent(int size) {
        String key = "in/Grüße & 100% +.bin";
        byte[] content = Steps.noise(size);

        FlowFile written = server.step(PutS3Object.class, bucket)
                .with("Multipart Threshold", "5 MB")
                .with("Multipart Part Size", "5 MB")
                .with("team", "blue")
                .withMemoryBudget(1 << 20)
                .given(flowFile("filename", key).withContent(Content.of(content)))
                .run()
                .only("success");
        FlowFile listed = server.step(ListS3.class, bucket).run().only("success");
        FlowFile fetched = server.step(FetchS3Object.class, "${s3.bucket}")
                .given(listed)
                .run()
                .only("success");

        assertThat(written.attributes())
                .containsEntry("s3.key", key)
                .containsEntry("s3.etag", listed.attribute("s3.etag"))
                .containsEntry("s3.usermetadata", "team=blue")
                .containsEntry("s3.apimethod", size > 100 ? "multipartupload" : "putobject");
        assertThat(fetched.attributes()).containsEntry("absolute.path", key).containsEntry("team", "blue");
        assertThat(Arrays.mismatch(Samples.bytes(fetched).toArray(), content)).isEqualTo(-1);
        assertThat(server.uploads(bucket)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void listsEachChangeOnceOverARestart(String type) {
        for (String key : List.of("in/a", "in/b", "in/deep/c", "other")) server.put(bucket, key, new byte[1]);
        ProcessorSpec list = Steps.spec(server.endpoint, ListS3.class, bucket)
                .with("Prefix", "in/")
                .with("Delimiter", "/")
                .with("List Type", type);

        try (var flow = Steps.from(list)) {
            flow.start().finish().stop();
            server.put(bucket, "in/a", new byte[2]);

            assertThat(flow.start().finish().at("out"))
                    .extracting(FlowFile::toString)
                    .containsExactly("in/a", "in/b", "in/a");
        }
    }

    @Test
    void listsFetchesAndDeletesVersions() {
        server.client.putBucketVersioning(
                request -> request.bucket(bucket).versioningConfiguration(versions -> versions.status("Enabled")));
        server.put(bucket, "k", "one".getBytes(UTF_8));
        server.put(bucket, "k", "two".getBytes(UTF_8));
        server.step(DeleteS3Object.class, bucket)
                .given(flowFile("filename", "k"))
                .run()
                .only("success");
        ProcessorAssert list = server.step(ListS3.class, bucket).with("Use Versions", "true");
        FlowFile[] versions = list.run().at("success").toArray(FlowFile[]::new);

        assertThat(server.step(FetchS3Object.class, bucket)
                        .with("Version", "${s3.version}")
                        .given(versions)
                        .run()
                        .texts("success"))
                .containsExactlyInAnyOrder("one", "two");
        server.step(DeleteS3Object.class, bucket)
                .with("Version", "${s3.version}")
                .given(versions)
                .run();
        assertThat(list.run().at("success")).isEmpty();
    }

    @Test
    void fetchesARange() {
        server.put(bucket, "k", "0123456789".getBytes(UTF_8));

        Outcome outcome = server.step(FetchS3Object.class, bucket)
                .with("Object Key", "k")
                .with("Range Start", "${start} B")
                .with("Range Length", "4 B")
                .given(flowFile("start", "0"), flowFile("start", "8"), flowFile("start", "11"))
                .run();

        assertThat(outcome.texts("success")).containsExactly("0123", "89");
        assertThat(outcome.only("failure").attribute("s3.statusCode")).isEqualTo("416");
    }

    @Test
    void whatIsNotThereCanBeDeletedButNotFetched() {
        FlowFile missing = textFile("kept", "filename", "k");

        assertThat(server.step(DeleteS3Object.class, bucket)
                        .given(missing)
                        .run()
                        .at("success"))
                .hasSize(1);
        Outcome outcome =
                server.step(FetchS3Object.class, bucket).given(missing).run();
        assertThat(outcome.texts("failure")).containsExactly("kept");
        assertThat(Steps.reason(outcome))
                .startsWith("Cannot read s3://" + bucket + "/k: the store answered 404 NoSuchKey.");
    }

    @Test
    void aWrongSecretIsRefusedAndNotShown() {
        Outcome outcome = server.step(PutS3Object.class, bucket)
                .with("AWS Credentials Provider Service", null)
                .with("Access Key", Steps.KEY)
                .with("Secret Key", "wrong-secret")
                .given(flowFile())
                .run();

        assertThat(outcome.only("failure").attributes().toString())
                .contains("SignatureDoesNotMatch")
                .doesNotContain("wrong-secret", Steps.KEY);
    }

    @Test
    void theExampleRunsAsPacked() throws Exception {
        Path example = Path.of("../../examples/s3-filter").toAbsolutePath();
        server.put(bucket, "incoming/2026/app.log.gz", Files.readAllBytes(example.resolve("app.log.gz")));
        var keys = Map.of("AWS_ACCESS_KEY_ID", Steps.KEY, "AWS_SECRET_ACCESS_KEY", Steps.SECRET);

        try (var run = Launched.packed(
                folder,
                keys,
                "run",
                example.resolve("flow.yaml").toString(),
                "--until-idle",
                "--data",
                "data",
                "s3.bucket=" + bucket,
                "s3.endpoint=" + server.endpoint)) {
            assertThat(run.status()).as(run.output()).isZero();
        }
        assertThat(server.get(bucket, "errors/2026/app.log"))
                .asString(UTF_8)
                .isEqualTo("09:00:02 ERROR Payment timed out\n09:00:04 ERROR Disk is full\n");
    }
}
