package dev.millrace.gcs;

import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpTransport;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * Cancels resumable uploads that fail. Google's client neither does that nor tells where a session is, so its transport
 * is watched for the answer that opens one.
 */
final class UploadSessions extends HttpTransportOptions {
    private static final long serialVersionUID = 1;
    private static final int CANCEL_MILLIS = 5_000;

    interface Upload<T> {
        T run() throws IOException;
    }

    private final transient HttpTransport http;

    /** The address of the session that each uploading thread has opened. Whoever has it can write the object. */
    private final transient Map<Thread, String> open = new ConcurrentHashMap<>();

    UploadSessions(HttpTransport http) {
        super(HttpTransportOptions.newBuilder().setHttpTransportFactory(() -> http));
        this.http = http;
    }

    @Override
    public HttpRequestInitializer getHttpRequestInitializer(ServiceOptions<?, ?> options) {
        HttpRequestInitializer standard = super.getHttpRequestInitializer(options);
        return request -> {
            standard.initialize(request);
            request.setResponseInterceptor(this::note);
        };
    }

    private void note(HttpResponse response) {
        String session = response.getHeaders().getLocation();
        if (session != null && "resumable".equals(response.getRequest().getUrl().getFirst("uploadType")))
            open.put(Thread.currentThread(), session);
    }

    boolean isOpen() {
        return open.containsKey(Thread.currentThread());
    }

    <T> T cancellingOnFailure(Upload<T> upload) throws IOException {
        try {
            T result = upload.run();
            open.remove(Thread.currentThread());
            return result;
        } finally {
            String failed = open.remove(Thread.currentThread());
            if (failed != null) cancel(failed);
        }
    }

    /** Cloud Storage answers 499 when it has cancelled. */
    private void cancel(String session) {
        try {
            http.createRequestFactory()
                    .buildDeleteRequest(new GenericUrl(session))
                    .setConnectTimeout(CANCEL_MILLIS)
                    .setReadTimeout(CANCEL_MILLIS)
                    .setThrowExceptionOnExecuteError(false)
                    .execute()
                    .disconnect();
        } catch (IOException away) {
            LoggerFactory.getLogger(UploadSessions.class).debug("An upload was not cancelled; it expires in a week.");
        }
    }
}
