package dev.millrace.gcs;

import com.google.auth.oauth2.GoogleCredentials;
import dev.millrace.api.Service;
import java.io.IOException;

/** A service that says who the caller is to Google Cloud. Any thread may use it. */
public interface GcpCredentials extends Service {
    /** They get their tokens, and renew them, as requests need them. */
    GoogleCredentials credentials() throws IOException;
}
