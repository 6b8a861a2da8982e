package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.stores.StoreException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.http.HttpStatusCode;

/** A multipart upload that has been begun. */
record Upload(String region, String bucket, String key, String id) {
    /** Reads what {@link #note} wrote. */
    static Upload of(String note) {
        String[] fields = note.split(" ", -1);
        Arrays.setAll(fields, index -> URLDecoder.decode(fields[index], UTF_8));
        return new Upload(fields[0], fields[1], fields[2], fields[3]);
    }

    /** One line of text. */
    String note() {
        return Stream.of(region, bucket, key, id)
                .map(field -> URLEncoder.encode(field, UTF_8))
                .collect(Collectors.joining(" "));
    }

    /** Removes its parts. It does no harm if the upload has been completed or aborted already. */
    void abort(Clients clients) throws StoreException {
        new ObjectPlace(clients.site(region), bucket, key).call("abort an upload to", s3 -> {
            try {
                return Optional.of(s3.abortMultipartUpload(
                        request -> request.bucket(bucket).key(key).uploadId(id)));
            } catch (AwsServiceException e) {
                if (e.statusCode() == HttpStatusCode.NOT_FOUND) return Optional.empty();
                throw e;
            }
        });
    }
}
