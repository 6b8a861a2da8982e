package dev.millrace.gcs;

import static dev.millrace.testkit.Samples.flowFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.rig.Race;
import dev.millrace.testkit.TestFlow;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each step beside Google's client doing its job. What the bare client reads it checks, and writes to a synced file. */
class GcsBench extends WithStandIn {
    private static final int SMALL = 16 << 10;
    private static final int FEW = 400;
    private static final int LARGE = 128 * MB;

    private Storage bare;

    @BeforeEach
    void connect() throws IOException {
        var credentials = ServiceAccountCredentials.fromStream(
                new ByteArrayInputStream(gcs.key().getBytes(UTF_8)));
        bare = StorageOptions.http()
                .setHost(gcs.url())
                .setProjectId("example")
                .setCredentials(credentials)
                .build()
                .getService();
    }

    /** Times the step until all that it has sent rests, synced, before a stopped step. */
    private Race.Side millrace(String step, List<FlowFile> input, int expected) {
        return stopwatch -> {
            String fed = input.isEmpty() ? "" : "inputs: [in]\nchain: [in, Step]\n";
            try (TestFlow flow = flow(fed + """
                    steps:
                      Step: {%s, routes: {success: {step: End, id: done, Back Pressure Object Threshold: 0}}}
                      End: {UpdateAttribute: , terminate: [success]}
                    """.formatted(step))) {
                flow.start("Step", "End");
                if (!input.isEmpty()) flow.feed("in", input).awaitIdle(Duration.ZERO);
                stopwatch.time(() -> {
                    flow.engine().startSteps(List.of("Step"));
                    awaitThrough(flow, expected);
                });
            }
        };
    }

    /** Asks seldom, since the engine's status costs time too. */
    private static void awaitThrough(TestFlow flow, int expected) {
        flow.await("all is through", () -> {
            LockSupport.parkNanos(4_000_000);
            return flow.queued("done") == expected;
        });
    }

    private static List<FlowFile> files(int count, byte[] content) {
        return IntStream.range(0, count)
                .mapToObj(i -> flowFile("filename", "o" + i).withContent(Content.of(content)))
                .toList();
    }

    private void synced(Race.Stopwatch stopwatch, Saving saving) throws Exception {
        stopwatch.time(() -> {
            try (var file =
                    FileChannel.open(folder.resolve("bare"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                var out = new BufferedOutputStream(Channels.newOutputStream(file), MB);
                saving.to(out);
                out.flush();
                file.force(false);
            }
        });
        Files.delete(folder.resolve("bare"));
    }

    private interface Saving {
        void to(OutputStream out) throws IOException;
    }

    @Test
    void list() throws Exception {
        int count = 20_000;
        for (int i = 0; i < count; i++) logs.put("o" + i, "");
        Race.run(
                "GCS list",
                count,
                "objects",
                millrace("ListGCSBucket: {GCS, Bucket: logs}, Run Schedule: 1 min", List.of(), count),
                stopwatch -> synced(stopwatch, out -> {
                    for (Blob blob : bare.list("logs").iterateAll())
                        out.write(line(blob).getBytes(UTF_8));
                }));
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void fetch(int size) throws Exception {
        int count = size == SMALL ? FEW : 1;
        byte[] content = noise(size);
        for (int i = 0; i < count; i++) logs.put("o" + i, content);
        var step =
                millrace("FetchGCSObject: {GCS, Bucket: logs}, terminate: [failure]", files(count, new byte[0]), count);
        race(
                "fetch",
                size,
                count,
                step,
                stopwatch -> synced(stopwatch, out -> {
                    for (int i = 0; i < count; i++) download(bare.get("logs", "o" + i), out);
                }));
    }

    private static String line(Blob blob) {
        return Stream.of(
                        blob.getBucket(),
                        blob.getName(),
                        blob.getSize(),
                        blob.getCrc32c(),
                        blob.getGeneratedId(),
                        blob.getGeneration(),
                        blob.getMetageneration(),
                        blob.getCreateTimeOffsetDateTime(),
                        blob.getUpdateTimeOffsetDateTime())
                .map(String::valueOf)
                .collect(Collectors.joining("\t", "", "\n"));
    }

    private static void download(Blob blob, OutputStream out) throws IOException {
        var crc = new CRC32C();
        try (ReadChannel channel = blob.reader()) {
            channel.setChunkSize(0);
            Channels.newInputStream(channel).transferTo(new CheckedOutputStream(out, crc));
        }
        assertThat(ByteBuffer.wrap(Base64.getDecoder().decode(blob.getCrc32c())).getInt())
                .isEqualTo((int) crc.getValue());
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void put(int size) throws Exception {
        int count = size == SMALL ? FEW : 1;
        byte[] content = noise(size);
        Path file = Files.write(folder.resolve("content"), content);
        var step = millrace("PutGCSObject: {GCS, Bucket: logs}, terminate: [failure]", files(count, content), count);
        race(
                "put",
                size,
                count,
                step,
                stopwatch -> stopwatch.time(() -> {
                    for (int i = 0; i < count; i++) upload(BlobInfo.newBuilder("logs", "o" + i), file);
                }));
    }

    private void upload(BlobInfo.Builder object, Path file) throws IOException {
        if (Files.size(file) == SMALL) {
            bare.create(object.build(), Files.readAllBytes(file));
            return;
        }
        var crc = new CRC32C();
        Files.copy(file, new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
        object.setCrc32cFromHexString("%08x".formatted(crc.getValue()));
        try (InputStream in = Files.newInputStream(file)) {
            bare.createFrom(object.build(), in, 8 * MB, Storage.BlobWriteOption.crc32cMatch());
        }
    }

    private static void race(String job, int size, int count, Race.Side millrace, Race.Side bareClient)
            throws Exception {
        if (size == SMALL) Race.run("GCS " + job + ", 16 KB each", count, "objects", millrace, bareClient);
        else Race.run("GCS " + job + ", one large", size / MB, "MB", millrace, bareClient);
    }
}
