package dev.millrace.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.rig.Large;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packed program, in its 512 MB heap, copies one bucket of s3proxy to another. */
@Tag("slow")
class CopyTest {
    private static final byte[] LARGE = Steps.noise(80 << 20);
    private static S3Server server;

    @TempDir
    Path folder;

    private final String from = server.newBucket();
    private final String to = server.newBucket();

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = new S3Server(folder, "filesystem");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void nothingIsLostOrLeftBehindWhenMillraceIsKilled() throws Exception {
        fill();
        try (var run = launch("5 MB")) {
            run.await("a download", this::isDownloading);
        }
        try (var run = launch("5 MB")) {
            run.await("a part", this::isUploading);
        }
        assertThat(server.uploads(to)).hasSize(1);
        try (var run = launch("5 MB", "--until-idle")) {
            assertThat(run.status()).as(run.output()).isZero();
        }
        assertCopied();
    }

    @Test
    void nothingIsLostOrLeftBehindWhenTheServerIsKilled() throws Exception {
        fill();
        try (var run = launch("5 MB")) {
            run.await("a download", this::isDownloading);
            restartServer(run, "Cannot read");
            run.await("a part", this::isUploading);
            restartServer(run, "Cannot write");
            run.await("all objects", () -> server.keys(to).containsAll(List.of("a", "large", "z")));
        }
        assertCopied();
    }

    @Test
    void twoGigabytesGoOutAndIn() throws Exception {
        Path original = Large.sparseFile(server.objects.resolve(from).resolve("huge"));
        try (var run = launch("5 GB", "--until-idle")) {
            assertThat(run.status()).as(run.output()).isZero();
        }
        assertThat(Files.mismatch(original, server.objects.resolve(to).resolve("huge")))
                .isEqualTo(-1);
    }

    /** s3proxy goes through the whole bucket for each page, so this takes longer than a flow's own wait allows. */
    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void aListingOfAHundredThousandIsComplete() throws Exception {
        List<String> keys = server.fill(from, Large.ENTRIES);
        try (var flow = Steps.from(Steps.spec(server.endpoint, ListS3.class, from))) {
            flow.start("Step").engine().runOnce("Step");
            while (flow.at("out").size() < keys.size() && flow.bulletins().isEmpty()) Thread.sleep(200);

            assertThat(flow.bulletins()).isEmpty();
            assertThat(flow.at("out").stream().map(FlowFile::toString).sorted().toList())
                    .isEqualTo(keys.stream().sorted().toList());
        }
    }

    private void fill() {
        server.put(from, "a", Steps.noise(1));
        server.put(from, "large", LARGE);
        server.put(from, "z", Steps.noise(2));
    }

    private void assertCopied() {
        assertThat(server.get(to, "a")).isEqualTo(Steps.noise(1));
        assertThat(Arrays.mismatch(server.get(to, "large"), LARGE)).isEqualTo(-1);
        assertThat(server.get(to, "z")).isEqualTo(Steps.noise(2));
        assertThat(server.uploads(to)).isEmpty();
    }

    private static void restartServer(Launched run, String complaint) throws Exception {
        server.kill();
        try {
            run.await(complaint, () -> run.output().contains(complaint));
        } finally {
            server.start();
        }
    }

    private boolean isDownloading() {
        String[] names = folder.resolve("data/journal").toFile().list();
        return names != null && Stream.of(names).anyMatch(name -> name.endsWith(".segment"));
    }

    private boolean isUploading() {
        return server.uploads(to).stream()
                .anyMatch(upload -> !server.client
                        .listParts(
                                request -> request.bucket(to).key(upload.key()).uploadId(upload.uploadId()))
                        .parts()
                        .isEmpty());
    }

    private Launched launch(String threshold, String... options) throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), flow(threshold));
        Stream<String> arguments = Stream.concat(Stream.of("run", "flow.yaml", "--data", "data"), Stream.of(options));
        return Launched.packed(
                folder, Map.of("KEY", Steps.KEY, "SECRET", Steps.SECRET), arguments.toArray(String[]::new));
    }

    private String flow(String threshold) {
        return """
            name: Copy
            services:
              AWS:
                AWSCredentialsProviderControllerService: {Access Key ID: "${KEY}", Secret Access Key: "${SECRET}"}
            steps:
              List:
                ListS3: {Bucket: %2$s, Endpoint Override URL: "%1$s", AWS Credentials Provider Service: AWS}
                routes: {success: Fetch}
              Fetch:
                FetchS3Object: {Endpoint Override URL: "%1$s", AWS Credentials Provider Service: AWS}
                routes: {success: Put}
                terminate: [failure]
              Put:
                PutS3Object:
                  Bucket: %3$s
                  Endpoint Override URL: "%1$s"
                  AWS Credentials Provider Service: AWS
                  Multipart Threshold: %4$s
                  Multipart Part Size: 5 MB
                terminate: [success, failure]
            """.formatted(server.endpoint, from, to, threshold);
    }
}
