package dev.millrace.gcs;

import com.google.api.client.http.HttpTransport;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import com.google.cloud.storage.StorageRetryStrategy;
import dev.millrace.api.OutageException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step's client, which is made when it is first needed. Any thread may use it. */
final class GcsClient implements Closeable {
    static final String BUNDLE = "nifi-gcp-nar";

    /** No request that we make names the project, but without one the client goes to ask a metadata server. */
    private static final String NO_PROJECT = "none";

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);

    private record Connection(Storage storage, UploadSessions sessions, HttpTransport http) {}

    private final ClientSettings settings;
    private final Transport transport;
    private @Nullable Connection connection;

    GcsClient(ClientSettings settings) {
        this.settings = settings;
        transport = new Transport(settings.proxy());
    }

    Storage storage() {
        return connection().storage();
    }

    UploadSessions sessions() {
        return connection().sessions();
    }

    private synchronized Connection connection() {
        if (connection == null) connection = connect(credentials());
        return connection;
    }

    private GoogleCredentials credentials() {
        try {
            return settings.credentials().credentials();
        } catch (IOException e) {
            throw new OutageException(
                    "There are no credentials for Google Cloud. " + Faults.sentence(e.getMessage()), e);
        }
    }

    private Connection connect(GoogleCredentials credentials) {
        HttpTransport http = transport.create();
        var sessions = new UploadSessions(http);
        var options = StorageOptions.http()
                .setCredentials(credentials)
                .setProjectId(Objects.requireNonNullElse(settings.project(), NO_PROJECT))
                .setTransportOptions(sessions)
                // Writes with no precondition are retried too, since the engine would repeat them anyway.
                .setStorageRetryStrategy(StorageRetryStrategy.getUniformStorageRetryStrategy())
                .setRetrySettings(StorageOptions.getDefaultRetrySettings().toBuilder()
                        .setMaxAttempts(Math.max(1, settings.attempts()))
                        .setInitialRetryDelayDuration(FIRST_PAUSE)
                        .setMaxRetryDelayDuration(LONGEST_PAUSE)
                        .build());
        if (settings.endpoint() != null) options.setHost(settings.endpoint().url());
        return new Connection(options.build().getService(), sessions, http);
    }

    @Override
    public synchronized void close() throws IOException {
        if (connection != null) connection.http().shutdown();
    }
}
