package dev.millrace.s3;

import dev.millrace.api.Service;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** A service that signs in to AWS. Any thread may use it. */
public interface AwsCredentialsService extends Service {
    /**
     * Credentials that are valid now. The service renews them, so ask for each request.
     *
     * @throws OutageException if none are to be had
     */
    AwsCredentials credentials();
}
