package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.stores.Download;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** One object, or a range of it. After a break it asks for the rest, on the condition that the ETag is the same. */
final class ObjectDownload implements Download {
    /** A Content-Disposition as HTTP has it, as opposed to the bare file name that PutS3Object stores. */
    private static final Pattern STANDARD_DISPOSITION = Pattern.compile("(?i)(inline|attachment)\\s*(;.*)?");

    private final ObjectPlace place;
    private final GetObjectRequest request;
    private final long start;

    /** The last byte wanted, as a Range header has it: empty for all. */
    private final String last;

    private final GetObjectResponse object;
    private final String url;
    private @Nullable Body unread;

    ObjectDownload(ObjectPlace place, GetObjectRequest request, long start, long length) throws StoreException {
        this.place = place;
        this.request = request;
        this.start = start;
        last = length >= Long.MAX_VALUE - start ? "" : Long.toString(start + length - 1);
        unread = get(start, null);
        object = unread.answer.response();
        url = place.url();
    }

    @Override
    public String address() {
        return url;
    }

    @Override
    public long size() {
        return requireNonNullElse(object.contentLength(), -1L);
    }

    @Override
    public InputStream from(long offset) {
        Body first = unread;
        unread = null;
        if (first != null) return first;
        try {
            Body rest = get(start + offset, object.eTag());
            // Not every store heeds If-Match.
            if (object.eTag() != null
                    && object.eTag().equals(rest.answer.response().eTag())) return rest;
            rest.close();
            throw startAnew(null);
        } catch (StoreException e) {
            throw startAnew(e);
        }
    }

    @Override
    public FlowFile describe(FlowFile fetched) {
        var attributes = new ObjectAttributes();
        if (object.contentDisposition() != null) addName(object.contentDisposition(), attributes);
        addChecksum(attributes);
        return attributes
                .set(FetchS3Object.MIME_TYPE, object.contentType())
                .setAll("", object.metadata())
                .set(WritesObject.BUCKET, place.bucket())
                .set(WritesObject.URL, url)
                .identity(object.eTag(), object.versionId())
                .expiration(object.expiration())
                .encryption(object.serverSideEncryptionAsString(), object.sseCustomerAlgorithm())
                .addTo(fetched);
    }

    @Override
    public void close() {
        if (unread != null) unread.close();
    }

    private Body get(long from, @Nullable String etag) throws StoreException {
        String range = from == 0 && last.isEmpty() ? null : "bytes=" + from + "-" + last;
        var body = new Body(place.call(
                "read",
                s3 -> s3.getObject(request.copy(part -> part.range(range).ifMatch(etag)))));
        String given = body.answer.response().contentRange();
        if (range == null || (given != null && given.startsWith("bytes " + from + "-"))) return body;
        body.close();
        throw new StoreException(
                StoreException.Kind.OTHER,
                "Cannot read " + place + ": the store did not send the range " + range + ".",
                null);
    }

    private OutageException startAnew(@Nullable StoreException cause) {
        return new OutageException(
                "The download of " + place
                        + " broke, and the rest of the same object is not to be had. It will start anew.",
                cause);
    }

    private void addName(String disposition, ObjectAttributes attributes) {
        String name = STANDARD_DISPOSITION.matcher(disposition).matches()
                ? place.key()
                : ObjectAttributes.urlDecoded(disposition);
        int slash = name.endsWith("/") ? -1 : name.lastIndexOf('/');
        attributes.set(FetchS3Object.FILENAME, name.substring(slash + 1));
        if (slash >= 0)
            attributes.set(FetchS3Object.PATH, name.substring(0, slash)).set(FetchS3Object.ABSOLUTE_PATH, name);
    }

    private void addChecksum(ObjectAttributes attributes) {
        for (String algorithm : List.of("CRC32", "CRC32C", "CRC64NVME", "SHA1", "SHA256")) {
            object.sdkHttpResponse()
                    .firstMatchingHeader("x-amz-checksum-" + algorithm)
                    .ifPresent(value ->
                            attributes.set(FetchS3Object.HASH, value).set(FetchS3Object.HASH_ALGORITHM, algorithm));
        }
    }

    /** The bytes of one answer. */
    private final class Body extends InputStream {
        private final ResponseInputStream<GetObjectResponse> answer;
        private boolean hasEnded;

        Body(ResponseInputStream<GetObjectResponse> answer) {
            this.answer = answer;
        }

        @Override
        public int read() throws IOException {
            var one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int count = answer.read(buffer, offset, length);
                hasEnded = count < 0;
                return count;
            } catch (SdkException wrongChecksumOrInterrupted) {
                throw new OutageException(
                        "Cannot read " + place + ": " + wrongChecksumOrInterrupted.getMessage(),
                        wrongChecksumOrInterrupted);
            }
        }

        /** At its end the connection has gone back to the pool. Before that, closing it would read all the rest. */
        @Override
        public void close() {
            if (!hasEnded) answer.abort();
        }
    }
}
