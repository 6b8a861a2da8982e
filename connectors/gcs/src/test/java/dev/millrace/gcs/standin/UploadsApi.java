package dev.millrace.gcs.standin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.millrace.gcs.standin.Trouble.Moment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The method insert: multipart and resumable uploads. Unlike Cloud Storage, it refuses those with no checksum. */
final class UploadsApi {
    private static final int QUANTUM = 256 << 10;
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (?:\\*|(\\d+)-(\\d+))/(\\*|\\d+)");

    private static final class Session {
        final Bucket bucket;
        final JsonObject resource;
        final boolean mustBeNew;
        final Path file;
        final CRC32C crc = new CRC32C();
        long size;

        @Nullable
        JsonObject finished;

        Session(Bucket bucket, JsonObject resource, boolean mustBeNew) throws IOException {
            this.bucket = bucket;
            this.resource = resource;
            this.mustBeNew = mustBeNew;
            file = Files.createFile(bucket.newFile());
        }
    }

    private final Map<String, Session> sessions = new ConcurrentHashMap<>();
    private final Trouble trouble;

    UploadsApi(Trouble trouble) {
        this.trouble = trouble;
    }

    long unfinished() {
        return sessions.values().stream()
                .filter(session -> session.finished == null)
                .count();
    }

    void insert(Bucket bucket, Call call) throws IOException {
        byte[] body = call.body().readAllBytes();
        boolean mustBeNew = call.parameter("ifGenerationMatch").equals("0");
        if (call.parameter("uploadType").equals("multipart")) {
            trouble.at(Moment.SMALL_UPLOAD, 0, call);
            String boundary =
                    call.header("Content-Type").split("boundary=", 2)[1].replace("\"", "");
            String[] parts = ("\r\n" + new String(body, ISO_8859_1)).split(Pattern.quote("\r\n--" + boundary), -1);
            call.answer(
                    200,
                    bucket.put(resource(bodyOf(parts[1]), call), bodyOf(parts[2]), mustBeNew)
                            .resource());
        } else {
            trouble.at(Moment.OPEN_SESSION, 0, call);
            String id = UUID.randomUUID().toString();
            sessions.put(id, new Session(bucket, resource(body, call), mustBeNew));
            String path = call.exchange().getRequestURI().getRawPath();
            call.with("Location", "http://" + call.header("Host") + path + "?uploadType=resumable&upload_id=" + id)
                    .answer(200);
        }
    }

    private static byte[] bodyOf(String part) {
        return part.substring(part.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
    }

    private static JsonObject resource(byte[] json, Call call) {
        JsonObject resource = JsonParser.parseString(new String(json, UTF_8)).getAsJsonObject();
        if (!resource.has("crc32c")) throw new Refusal(400, "required", "The stand-in wants a checksum.");
        if (!resource.has("contentType")) resource.addProperty("contentType", "application/octet-stream");
        if (!call.header("x-goog-encryption-key").isEmpty()) {
            var encryption = new JsonObject();
            encryption.addProperty("encryptionAlgorithm", call.header("x-goog-encryption-algorithm"));
            encryption.addProperty("keySha256", call.header("x-goog-encryption-key-sha256"));
            resource.add("customerEncryption", encryption);
        }
        return resource;
    }

    void cancel(Call call) throws IOException {
        Session session = session(call);
        sessions.remove(call.parameter("upload_id"));
        if (session.finished == null) Files.delete(session.file);
        call.answer(499);
    }

    /** A chunk, or with none a question of how far the upload has come. */
    void resume(Call call) throws IOException {
        byte[] chunk = call.body().readAllBytes();
        Matcher range = CONTENT_RANGE.matcher(call.header("Content-Range"));
        if (!range.matches()) throw new Refusal(400, "invalid", "Failed to parse Content-Range header.");
        long total = range.group(3).equals("*") ? -1 : Long.parseLong(range.group(3));
        Session session = session(call);
        synchronized (session) {
            if (session.finished == null && range.group(1) != null)
                append(session, Long.parseLong(range.group(1)), chunk, total, call);
            if (session.finished == null && session.size == total)
                session.finished = session.bucket
                        .keep(session.resource, session.file, total, session.crc, session.mustBeNew)
                        .resource();
            if (chunk.length > 0) trouble.at(Moment.CHUNK_KEPT, session.size, call);
            if (session.finished != null) call.answer(200, session.finished);
            else if (session.size == 0) call.answer(308);
            else call.with("Range", "bytes=0-" + (session.size - 1)).answer(308);
        }
    }

    /** Bytes that it has already are ignored. */
    private void append(Session session, long start, byte[] chunk, long total, Call call) throws IOException {
        trouble.at(Moment.CHUNK, start, call);
        if (start > session.size)
            throw new Refusal(503, "backendError", "The Content-Range is past what was uploaded.");
        if (total < 0 && chunk.length % QUANTUM != 0)
            throw new Refusal(400, "invalid", "A chunk must be a multiple of 256 KiB.");
        int known = (int) Math.min(chunk.length, session.size - start);
        try (OutputStream out = Files.newOutputStream(session.file, StandardOpenOption.APPEND)) {
            out.write(chunk, known, chunk.length - known);
        }
        session.crc.update(chunk, known, chunk.length - known);
        session.size += chunk.length - known;
    }

    private Session session(Call call) {
        Session session = sessions.get(call.parameter("upload_id"));
        if (session == null) throw new Refusal(404, "notFound", "No such upload.");
        return session;
    }
}
