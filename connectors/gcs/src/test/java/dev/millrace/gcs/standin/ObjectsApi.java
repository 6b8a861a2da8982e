package dev.millrace.gcs.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.gcs.standin.Bucket.Stored;
import dev.millrace.gcs.standin.Trouble.Moment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** The methods list, get and delete. */
record ObjectsApi(Trouble trouble) {
    private static final int PAGE = 1_000;
    private static final int BLOCK = 256 << 10;
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d*)");

    void list(Bucket bucket, Call call) throws IOException {
        trouble.at(Moment.LIST, 0, call);
        String after = new String(Base64.getUrlDecoder().decode(call.parameter("pageToken")), UTF_8);
        List<Stored> page = bucket.page(
                call.parameter("prefix"), after, call.parameter("versions").equals("true"), PAGE);
        var answer = new HashMap<String, Object>(Map.of("kind", "storage#objects"));
        if (!page.isEmpty())
            answer.put("items", page.stream().map(Stored::resource).toList());
        if (page.size() == PAGE)
            answer.put(
                    "nextPageToken",
                    Base64.getUrlEncoder()
                            .encodeToString(page.getLast().position().getBytes(UTF_8)));
        call.answer(200, answer);
    }

    void get(Bucket bucket, String key, Call call) throws IOException {
        if (call.parameter("alt").equals("media")) {
            download(bucket.get(key, call.parameter("generation")), call);
        } else {
            trouble.at(Moment.LOOK_UP, 0, call);
            call.answer(200, bucket.get(key, call.parameter("generation")).resource());
        }
    }

    void delete(Bucket bucket, String key, Call call) throws IOException {
        trouble.at(Moment.DELETE, 0, call);
        bucket.delete(key, call.parameter("generation"));
        call.answer(204);
    }

    private void download(Stored object, Call call) throws IOException {
        var encryption = object.resource().getAsJsonObject("customerEncryption");
        if (encryption != null
                && !encryption.get("keySha256").getAsString().equals(call.header("x-goog-encryption-key-sha256")))
            throw new Refusal(
                    400,
                    "resourceIsEncryptedWithCustomerEncryptionKey",
                    "The target object is encrypted by a customer-supplied encryption key.");
        call.with("x-goog-generation", object.generation()).with("x-goog-stored-content-length", object.size());
        call.with("x-goog-hash", "crc32c=" + object.field("crc32c"));
        if (object.field("contentEncoding").equals("gzip")) {
            call.with("x-goog-stored-content-encoding", "gzip");
            if (!call.header("Accept-Encoding").contains("gzip")) {
                transcode(object, call);
                return;
            }
            call.with("Content-Encoding", "gzip");
        }
        Matcher range = RANGE.matcher(call.header("Range"));
        if (!range.matches()) {
            send(object, 200, 0, object.size(), call);
            return;
        }
        long start = Long.parseLong(range.group(1));
        long end =
                range.group(2).isEmpty() ? object.size() : Math.min(object.size(), Long.parseLong(range.group(2)) + 1);
        if (start >= end)
            throw new Refusal(416, "requestedRangeNotSatisfiable", "The requested range cannot be satisfied.");
        send(
                object,
                206,
                start,
                end,
                call.with("Content-Range", "bytes %d-%d/%d".formatted(start, end - 1, object.size())));
    }

    /** Cloud Storage unpacks for those who do not accept gzip, and then ignores any range. */
    private static void transcode(Stored object, Call call) throws IOException {
        call.exchange().sendResponseHeaders(200, 0);
        try (var in = new GZIPInputStream(Files.newInputStream(object.file()))) {
            in.transferTo(call.exchange().getResponseBody());
        }
    }

    private void send(Stored object, int status, long start, long end, Call call) throws IOException {
        trouble.at(Moment.DOWNLOAD, start, call);
        call.exchange().sendResponseHeaders(status, start == end ? -1 : end - start);
        if (start == end) return;
        try (InputStream in = Files.newInputStream(object.file())) {
            in.skipNBytes(start);
            var block = new byte[(int) Math.min(BLOCK, end - start)];
            for (long at = start; at < end; at += BLOCK) {
                if (at > start) trouble.at(Moment.DOWNLOAD, at, call);
                call.exchange().getResponseBody().write(block, 0, in.readNBytes(block, 0, (int)
                        Math.min(BLOCK, end - at)));
            }
        }
    }
}
