package dev.millrace.s3;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Step;
import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Object;

/** s3proxy in a process of its own, with its objects in a folder, so that they outlast a kill. */
final class S3Server implements AutoCloseable {
    final String endpoint;
    final S3Client client;
    final Path objects;
    private final Path folder;
    private final int port = FreePorts.next();
    private @Nullable Process process;

    /** @param provider "filesystem", or "transient" for memory */
    S3Server(Path folder, String provider) throws Exception {
        this.folder = folder;
        endpoint = "http://127.0.0.1:" + port;
        objects = Files.createDirectory(folder.resolve("objects"));
        Files.write(
                folder.resolve("s3proxy.properties"),
                List.of(
                        "s3proxy.endpoint=" + endpoint,
                        "s3proxy.authorization=aws-v2-or-v4",
                        "s3proxy.identity=" + Steps.KEY,
                        "s3proxy.credential=" + Steps.SECRET,
                        "jclouds.provider=" + provider,
                        "jclouds.filesystem.basedir=" + objects));
        client = S3Client.builder()
                .endpointOverride(URI.create(endpoint))
                .forcePathStyle(true)
                .region(Region.US_WEST_2)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(Steps.KEY, Steps.SECRET)))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .build();
        start();
    }

    void start() throws Exception {
        Path log = folder.resolve("s3proxy.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.gaul.s3proxy.Main",
                        "--properties",
                        folder.resolve("s3proxy.properties").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!isListening()) {
            if (process.waitFor(50, TimeUnit.MILLISECONDS))
                throw new AssertionError("s3proxy ended:\n" + Files.readString(log));
        }
    }

    void kill() {
        requireNonNull(process).destroyForcibly().onExit().join();
    }

    String newBucket() {
        String name = "b" + UUID.randomUUID();
        client.createBucket(request -> request.bucket(name));
        return name;
    }

    void put(String bucket, String key, byte[] content) {
        client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(content));
    }

    /** Makes empty objects straight in the server's folder, which is far quicker, and returns their keys. */
    List<String> fill(String bucket, int count) throws IOException {
        List<String> keys = IntStream.range(0, count)
                .mapToObj(number -> number / 300 + "/" + number)
                .toList();
        for (String key : keys) {
            Path file = objects.resolve(bucket).resolve(key);
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
        return keys;
    }

    byte[] get(String bucket, String key) {
        return client.getObjectAsBytes(request -> request.bucket(bucket).key(key))
                .asByteArrayUnsafe();
    }

    List<String> keys(String bucket) {
        return client.listObjectsV2Paginator(request -> request.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    List<MultipartUpload> uploads(String bucket) {
        return client.listMultipartUploads(request -> request.bucket(bucket)).uploads();
    }

    ProcessorAssert step(Class<? extends Step> type, String bucket) {
        return Steps.at(endpoint, type, bucket);
    }

    @Override
    public void close() {
        client.close();
        kill();
    }

    private boolean isListening() {
        try (var probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
