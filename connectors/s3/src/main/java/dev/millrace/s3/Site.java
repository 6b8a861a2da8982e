package dev.millrace.s3;

import dev.millrace.stores.StoreException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/** S3 in one region. */
record Site(String region, S3Client client, Urls urls, ClientSettings settings) {
    /**
     * Makes a request, and sorts its failure.
     *
     * @param action what is asked for, such as "read s3://orders/a.csv"
     * @throws StoreException if S3 refuses
     * @throws OutageException if it is away or busy, or there are no credentials
     */
    <T> T call(String action, Function<S3Client, T> request) throws StoreException {
        try {
            return request.apply(client);
        } catch (SdkException | UncheckedIOException | IllegalArgumentException e) {
            throw Faults.refusal(action, e, settings);
        }
    }

    boolean isAws() {
        return settings.endpoint() == null;
    }
}
